#include "games/et/weapons/throw.hpp"

#include <bit>

#include "engine/level/client.hpp"
#include "games/et/edition.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

constexpr Bounds grenade_box{{-4, -4, 0}, {4, 4, 6}};
constexpr PerEdition<bool> aims_from_whole_units{.v2_60 = true, .legacy = false};

bool is_heavy(Weapon weapon) {
  return weapon == Weapon::dynamite || weapon == Weapon::satchel || weapon == Weapon::landmine;
}

/// The game's throws fall up to 0.2% short, because it only estimates the length that it divides by. The same error
/// comes from halving the exponent for a first guess, with Lomont's bias, and taking one Newton step.
Vec3 roughly_normalized(Vec3 v) {
  constexpr std::uint32_t bias = 0x5F375A86;
  const float squared = dot(v, v);
  const auto guess = std::bit_cast<float>(bias - std::bit_cast<std::uint32_t>(squared) / 2);
  return v * (guess * (3 - squared * guess * guess) / 2);
}

/// Where a thrown object starts: `start`, or nearer to the thrower's eye if a wall is in the way.
Vec3 short_of_walls(const Level& level, Entity player, Vec3 start, const Bounds& box) {
  constexpr float step_back = 24;
  Sweep reach{.start = eye_of(level, player), .end = start, .box = box, .mask = missile_mask};
  Trace hit = level.trace(reach, player);
  if (hit.start_solid) {
    const PlayerState& state = player_state_of(level, player);
    reach.start = state.origin - axes_of(state.view_angles).forward * step_back;
    hit = level.trace(reach, player);
  }
  return hit.fraction < 1 ? snapped_toward(hit.end, reach.start) : start;
}

struct Toss {
  Vec3 direction;
  float speed = 0;
};

Toss toss_for(const Level& level, Weapon weapon, Vec3 view) {
  constexpr PerEdition<bool> takes_whole_degrees{.v2_60 = false, .legacy = true};
  const float view_pitch = std::remainder(view.x, 360.0F);
  const float pitch = takes_whole_degrees(level) ? std::trunc(view_pitch) : view_pitch;
  // A throw that is level or downward is lobbed, and one 30 degrees up is not.
  const float lob = std::clamp(1 + pitch / 30, 0.0F, 1.0F);
  const float effort = std::max(0.1F, 0.5F - std::clamp(pitch, -50.0F, 50.0F) / 100);
  return {roughly_normalized(axes_of(view).forward + Vec3{0, 0, 0.5F * lob}),
          tuned_weapon(level, weapon).throw_speed * effort * (1 + 0.3F * lob)};
}

}  // namespace

Vec3 throw_velocity(const Level& level, Weapon weapon, Vec3 view) {
  const auto [direction, speed] = toss_for(level, weapon, view);
  return direction * speed;
}

Vec3 eye_of(const Level& level, Entity player) {
  const PlayerState* state = level.player_state(player);
  return state != nullptr ? state->origin + Vec3{0, 0, static_cast<float>(state->view_height)} : Vec3{};
}

Vec3 facing_of(const Level& level, Entity player) {
  return axes_of(player_state_of(level, player).view_angles).forward;
}

Vec3 aiming_eye_of(const Level& level, Entity player) {
  const auto* stance = level.find<Stance>(player);
  if (stance == nullptr) return {};
  const Vec3 right = axes_of({0, player_state_of(level, player).view_angles.y, 0}).right;
  const Vec3 eye = eye_of(level, player) + right * stance->lean;
  return aims_from_whole_units(level) ? truncated(eye) : eye;
}

Vec3 muzzle_of(const Level& level, Entity player, Weapon weapon) {
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return {};
  const Axes view = axes_of(state->view_angles);
  const Vec3 eye = eye_of(level, player);
  switch (weapon) {
    case Weapon::axis_grenade:
    case Weapon::allied_grenade:
    case Weapon::dynamite:
    case Weapon::satchel:
    case Weapon::smoke_bomb: return truncated(eye + view.right * 20);
    case Weapon::panzerfaust:
    case Weapon::bazooka: return truncated(eye + view.right * 10);
    default: return truncated(eye + view.right * 6 - view.up * 4);
  }
}

void require_throw(const Level& level, Entity player, Weapon weapon) {
  require_et(level);
  if (weapon_info(weapon).throw_speed == 0) {
    throw CallError(
        "the weapon must be axis_grenade, allied_grenade, smoke_canister, smoke_bomb, dynamite, satchel or landmine");
  }
  if (level.player_state(player) == nullptr || team_of(level, player) == Team::spectator) {
    throw CallError("the thrower must be a player of the Axis or the Allies");
  }
}

ThrowStart plan_throw(const Level& level, Entity player, Weapon weapon) {
  constexpr float arm_length = 8;
  require_throw(level, player, weapon);
  const PlayerState* state = level.player_state(player);
  const auto [direction, speed] = toss_for(level, weapon, state->view_angles);

  const Vec3 start = truncated(muzzle_of(level, player, weapon) + direction * arm_length - Vec3{0, 0, arm_length});
  const bool rides = state->ground != world_entity && level.alive(state->ground);
  return {.from = short_of_walls(level, player, start, is_heavy(weapon) ? flight_box_of(level, weapon) : grenade_box),
          .velocity = truncated(direction * speed + (rides ? level.instant_velocity(state->ground) : Vec3{}))};
}

}  // namespace gentity::et
