#include "bots/et/arms.hpp"

#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/throw.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

bool fires_bullets(et::Weapon weapon) { return et::weapon_info(weapon).damage != 0; }

/// The form of a gun that the player would draw.
et::Weapon drawn_form(const PlayerState& state, et::Weapon gun) {
  return et::magazine_of(et::held_by(state)) == et::magazine_of(gun) && fires_bullets(et::held_by(state))
             ? et::held_by(state)
             : gun;
}

}  // namespace

et::Weapon best_gun(const Level& level, Entity player) {
  const PlayerState& state = *level.player_state(player);
  const et::Weapon side_arm = level.get<et::ClientPersistent>(player).issued_side_arm;
  for (const et::Weapon gun : {level.get<et::Inventory>(player).main_weapon, side_arm}) {
    if (et::owns(state, gun) && fires_bullets(gun) && et::rounds_for(level, player, gun) != 0)
      return drawn_form(state, gun);
  }
  return et::owns(state, et::Weapon::kabar) ? et::Weapon::kabar : et::Weapon::knife;
}

et::Weapon grenade_of(const PlayerState& state) {
  if (et::owns(state, et::Weapon::axis_grenade)) return et::Weapon::axis_grenade;
  return et::owns(state, et::Weapon::allied_grenade) ? et::Weapon::allied_grenade : et::Weapon::none;
}

float clips_left(const Level& level, Entity player) {
  constexpr float plenty = 10;
  et::Weapon gun = level.get<et::Inventory>(player).main_weapon;
  if (!fires_bullets(gun)) gun = level.get<et::ClientPersistent>(player).issued_side_arm;
  const int rounds = et::rounds_for(level, player, gun);
  const int clip = et::tuned_ammo(level, gun).clip;
  return rounds < 0 || clip <= 0 ? plenty : static_cast<float>(rounds) / static_cast<float>(clip);
}

bool should_reload(const Level& level, Entity player, et::Weapon gun, float share) {
  const et::AmmoSlots& slots = et::weapon_info(gun).slots;
  const auto& inventory = level.get<et::Inventory>(player);
  return fires_bullets(gun) && inventory.slot(slots.spare).spare > 0 &&
         inventory.slot(slots.clip).clip <= to_int(share * static_cast<float>(et::tuned_ammo(level, gun).clip));
}

std::optional<Vec3> throwing_aim(const Level& level, et::Weapon weapon, Vec3 eye, Vec3 target) {
  constexpr int lowest = 20;
  constexpr int highest = -50;
  constexpr int pitch_step = 3;
  constexpr int pieces = 5;
  // It bounces on for the rest.
  constexpr float share_in_flight = 0.85F;
  constexpr Bounds clearance = nav::around({}, 12);
  const float yaw = angles_of(target - eye).y;
  const float distance = nav::flat_distance(target, eye) * share_in_flight;
  for (int pitch = lowest; pitch >= highest; pitch -= pitch_step) {
    const Vec3 view{static_cast<float>(pitch), yaw, 0};
    const Trajectory arc{
        .type = TrajectoryType::gravity, .base = eye, .delta = et::throw_velocity(level, weapon, view)};
    const Time flight(to_int(1000 * distance / std::max(nav::flat_distance(arc.delta, {}), 1.0F)));
    if (arc.position(flight).z < target.z) continue;
    // The last piece may meet the ground.
    for (int piece = 1; piece < pieces; ++piece) {
      const Sweep sweep{arc.position(flight * (piece - 1) / pieces), arc.position(flight * piece / pieces), clearance};
      if (level.trace(sweep).fraction < 1) return std::nullopt;
    }
    return eye + axes_of(view).forward * distance;
  }
  return std::nullopt;
}

}  // namespace gentity::bots
