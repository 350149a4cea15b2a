// How fast a player goes, by which kind of move, and what that costs in stamina.
#include <cmath>

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "games/et/movement/steps.hpp"

namespace gentity::et {
namespace {

constexpr float prone_share = 0.21F;
constexpr float hampered_crawl_speed = 40;
constexpr float noclip_boost = 3;
constexpr float spectator_boost = 2;

constexpr int least_stamina_to_sprint = 50;
constexpr float sprint_cost_per_second = 5000;
constexpr float stamina_gain = 500;
constexpr float seasoned_stamina_gain = 800;
/// Above this much stamina, it comes back twice as fast.
constexpr float rested_stamina = 5000;
constexpr int jump_cost = 2500;

constexpr SwimTuning slime_swimming{.speed_share = 0.3F, .acceleration = 2};
constexpr float spectator_drag = 5;
constexpr float least_spectator_speed = 3;

float scale_of(const EtMove& move) {
  const bool sprints = move.pressed(button::sprint) && move.stance.stamina > least_stamina_to_sprint;
  return key_scale(move.command, move.player.speed, move.tuning.arithmetic) *
         (sprints ? sprinting_share : running_share) * move.grip().speed_scale;
}

SwimTuning stroke_of(const EtMove& move) {
  const Contents liquid = move.result.water_type;
  const bool is_slime = move.rules.slime_may_be_mixed ? (liquid & contents::slime) != 0 : liquid == contents::slime;
  return is_slime ? slime_swimming : SwimTuning{};
}

/// Degrees from the view to the way that the player went, for clients to turn the legs by.
int movement_direction(const EtMove& move) {
  constexpr int widest = 75;
  constexpr float least_speed = 5;
  if (!move.pushes() || !move.player.ground || !move.own_options.animated) return 0;
  const Vec3 moved = move.player.origin - move.slice.start_origin;
  if (length(moved) <= least_speed * move.slice.seconds) return 0;
  int degrees = to_int(wrapped(angles_of(normalized(moved)).y - move.player.view_angles.y));
  if (move.command.forward < 0) degrees = to_int(wrapped(static_cast<float>(degrees + 180)));
  return std::clamp(degrees, -widest, widest);
}

void fall(EtMove& move) {
  move_through_air(move, scale_of(move));
  move.heading.levelled = true;
  move.player.movement_direction = movement_direction(move);
}

void go_on_foot(EtMove& move) {
  WishVelocity wish = walking_wish(move, scale_of(move));
  const auto speed = static_cast<float>(move.player.speed);
  if (move.stance.prone) {
    const bool hampered = move.grip().slows_crawl && move.rules.slows_busy_crawl;
    if (wish.speed > speed * prone_share) wish.speed = hampered ? hampered_crawl_speed : speed * prone_share;
  } else if (move.flagged(move_flag::ducked)) {
    wish.speed = std::min(wish.speed, speed * crouched_share);
  }
  if (move.result.water_level > 0) wish.speed = std::min(wish.speed, wading_speed(move, stroke_of(move)));

  move.heading.levelled = true;
  move.heading.ground_normal = move.slice.footing.normal;
  move.stance.on_snow = (move.slice.footing.surface_flags & et_surface::snow) != 0;
  if (walk_toward(move, wish)) move.player.movement_direction = movement_direction(move);
}

void update_stamina(EtMove& move) {
  const MoveRules& rules = move.rules;
  if (rules.rests_scoped && move.result.water_level >= 2) return;
  auto stamina = static_cast<float>(move.stance.stamina);
  const auto change = [&](float per_second) {
    stamina += per_second * move.slice.seconds;
    if (!rules.keeps_fractions) stamina = static_cast<float>(to_int(stamina));
  };
  const bool sprints = move.pressed(button::sprint) && move.pushes() && !move.flagged(move_flag::ducked) &&
                       !move.stance.prone && (!rules.rests_scoped || !move.grip().scoped);
  if (move.own_options.tireless) {
    stamina = full_stamina;
  } else if (sprints) {
    change(-sprint_cost_per_second);
  } else {
    const float gain = move.own_options.battle_sense >= 2 ? seasoned_stamina_gain : stamina_gain;
    change(gain);
    if (stamina > rested_stamina) change(gain);
  }
  move.stance.stamina = std::clamp(to_int(stamina), 0, full_stamina);
}

}  // namespace

void travel(EtMove& move, const std::optional<Ladder>& ladder) {
  if (ladder) {
    climb(move, *ladder, scale_of(move));
  } else if (move.flagged(move_flag::water_jump) || try_water_jump(move)) {
    continue_water_jump(move);
  } else if (move.result.water_level >= 2) {
    swim(move, scale_of(move), stroke_of(move));
  } else if (move.grip().mount == Mount::vehicle) {
    move.player.velocity = {};
    move.player.view_height = standing_view_height;
    move.show_activity(Activity::idle);
  } else if (!move.slice.footing.walking) {
    fall(move);
  } else if (jump(move)) {
    fall(move);
    move.stance.stamina = std::max(move.stance.stamina - jump_cost, 0);
  } else {
    go_on_foot(move);
  }
  update_stamina(move);
}

void spectate(EtMove& move) {
  choose_posture(move);
  Vec3& velocity = move.player.velocity;
  const float speed = length(velocity);
  const float loss = friction_loss(move, speed, spectator_drag);
  const bool stops = speed == 0 || (speed < least_spectator_speed && loss < 1);
  velocity = stops ? Vec3{} : velocity * (std::max(speed - loss, 0.0F) / speed);
  const bool boosted = move.rules.spectators_pass_doors && move.pressed(button::sprint);
  steer_flight(move, scale_of(move) * (boosted ? spectator_boost : 1));
}

void noclip(EtMove& move) { fly_through_walls(move, scale_of(move) * noclip_boost); }

void settle_velocity(EtMove& move) {
  constexpr float least_speed_squared = 0.25F;
  const MoveSettings& settings = move.own_options.settings;
  if (!move.rules.has_fixed_physics || !settings.fixed_physics) return move.round_velocity();
  Vec3& velocity = move.player.velocity;
  if (dot(velocity, velocity) < least_speed_squared) {
    velocity = {};
    return;
  }
  // Give back what rounding would take from gravity at the chosen frame rate.
  const int frame_ms = 1000 / std::clamp(settings.fixed_physics_fps, 30, 333);
  const float frame_seconds = static_cast<float>(frame_ms) * 0.001F;
  const float pull = static_cast<float>(move.player.gravity) * frame_seconds;
  const float lift = (pull - std::nearbyint(pull)) * (move.slice.seconds / frame_seconds);
  if (lift > 0 && std::fabs(velocity.z - move.slice.start_velocity.z) > lift) velocity.z += lift;
}

}  // namespace gentity::et
