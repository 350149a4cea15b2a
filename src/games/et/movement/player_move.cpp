#include "games/et/movement/player_move.hpp"

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/footsteps.hpp"
#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "engine/level/movement/velocity.hpp"
#include "games/et/movement/et_move.hpp"

namespace gentity::et {
namespace {

// Shares of `PlayerState::speed`.
constexpr float sprinting_share = 1.1F;
constexpr float crouched_share = 0.25F;
constexpr float prone_share = 0.21F;
constexpr float noclip_boost = 3;

constexpr int least_stamina_to_sprint = 50;
constexpr int sprint_cost_per_second = 5000;
/// Above this much stamina, it comes back twice as fast.
constexpr int rested_stamina = 5000;
constexpr int jump_cost = 2500;
constexpr Time between_jumps = 850ms;

constexpr SwimTuning slime_swimming{.speed_share = 0.3F, .acceleration = 2};
constexpr float spectator_drag = 5;
constexpr float least_spectator_speed = 3;
constexpr float short_fall = 7;

struct FallDamage {
  float severity;  ///< The `landing_severity` that must be exceeded.
  int damage;
  int skid_ms;
};
constexpr auto falls = std::to_array<FallDamage>(
    {{fatal_severity, fatal_fall, 0}, {67, 50, 1000}, {58, 25, 250}, {48, 15, 1000}, {38.75F, 10, 1000}});

float scale_of(const EtMove& move) {
  const bool sprints = move.pressed(button::sprint) && move.stance.stamina > least_stamina_to_sprint;
  return key_scale(move.command, move.player.speed) * (sprints ? sprinting_share : running_share) *
         move.own_options.speed_scale;
}

void land(EtMove& move) {
  PlayerState& player = move.player;
  const float severity = landing_severity(move);
  if (severity < 1) return;
  player.bob_cycle = 0;
  const auto* fall = std::ranges::find_if(falls, [&](const FallDamage& kind) { return severity > kind.severity; });
  if (fall != falls.end()) player.velocity = {};

  const SurfaceFlags underfoot = move.slice.footing.surface_flags;
  if ((underfoot & surface::no_damage) != 0) return;
  if (fall == falls.end())
    return player.events.raise(severity > short_fall ? Event::fall_short : footstep_on(underfoot));
  player.events.raise(Event::fall_hurt, fall->damage);
  move.fall_damage += fall->damage;
  if (fall->skid_ms == 0) return;
  player.move_time = fall->skid_ms;
  move.set_flag(move_flag::knockback, true);
}

void find_footing(EtMove& move) {
  if (test_ground(move) == GroundTransition::landed) land(move);
}

bool jump(EtMove& move) {
  Stance& stance = move.stance;
  if (stance.prone || move.player.command_time < stance.next_jump || !try_jump(move)) return false;
  stance.next_jump = move.player.command_time + between_jumps;
  stance.stamina = std::max(stance.stamina - jump_cost, 0);
  return true;
}

std::optional<float> posture_share(const EtMove& move) {
  if (move.stance.prone) return prone_share;
  return move.flagged(move_flag::ducked) ? std::optional(crouched_share) : std::nullopt;
}

void travel(EtMove& move) {
  if (climb(move, scale_of(move))) return;
  if (move.flagged(move_flag::water_jump) || try_water_jump(move)) {
    continue_water_jump(move);
  } else if (move.result.water_level >= 2) {
    swim(move, scale_of(move), move.result.water_type == contents::slime ? slime_swimming : SwimTuning{});
  } else if (!move.slice.footing.walking || jump(move)) {
    move_through_air(move, scale_of(move));
  } else {
    walk(move, scale_of(move), posture_share(move));
  }
}

bool pushes(const Move& move) { return move.command.forward != 0 || move.command.right != 0; }

void update_stamina(EtMove& move) {
  int& stamina = move.stance.stamina;
  const auto change = [&](int per_second) {
    stamina = to_int(static_cast<float>(stamina) + static_cast<float>(per_second) * move.slice.seconds);
  };
  if (move.own_options.tireless) {
    stamina = full_stamina;
  } else if (move.pressed(button::sprint) && pushes(move) && !posture_share(move)) {
    change(-sprint_cost_per_second);
  } else {
    change(move.own_options.stamina_gain);
    if (stamina > rested_stamina) change(move.own_options.stamina_gain);
  }
  stamina = std::clamp(stamina, 0, full_stamina);
}

/// Degrees from the view to the way that the player went, for clients to turn the legs by.
int movement_direction(const EtMove& move) {
  constexpr float widest = 75;
  const Vec3 moved = move.player.origin - move.slice.start_origin;
  if (!pushes(move) || !move.player.ground || (moved.x == 0 && moved.y == 0)) return 0;
  const float facing = move.player.view_angles.y + (move.command.forward < 0 ? 180.0F : 0.0F);
  return to_int(std::clamp(std::remainder(angles_of(moved).y - facing, 360.0F), -widest, widest));
}

/// Plays one slice for a player who has a body, alive or dead.
void move_body(EtMove& move) {
  move.sample_water();  // This uses the last slice's view height.
  const int water_level_before = move.result.water_level;
  choose_et_posture(move);
  find_footing(move);
  if (move.player.move_type == MoveType::dead) drag_corpse(move);
  run_timers(move);
  if (move.player.move_time == 0) move.set_flag(locked_flag, false);

  travel(move);

  move.player.movement_direction = movement_direction(move);
  update_stamina(move);
  find_footing(move);
  move.sample_water();
  update_footsteps(move, !move.stance.prone);
  raise_water_events(move, water_level_before);
  move.round_velocity();
}

void spectate(EtMove& move) {
  choose_posture(move);
  fly(move, scale_of(move), spectator_drag);
  if (!pushes(move) && length(move.player.velocity) < least_spectator_speed) move.player.velocity = {};
}

void play_slice(EtMove& move) {
  read_buttons(move, true);
  if (move.own_options.rooted || move.flagged(locked_flag)) drop_move_keys(move.command);
  turn_body(move);
  lean(move);
  read_move_keys(move);
  switch (move.player.move_type) {
    case MoveType::normal:
    case MoveType::dead: return move_body(move);
    case MoveType::spectator: spectate(move); break;
    case MoveType::noclip: fly_through_walls(move, scale_of(move) * noclip_boost); break;
    case MoveType::freeze:
    case MoveType::intermission: return;
  }
  run_timers(move);
}

}  // namespace

EtMoveResult move_player(const CollisionSpace& space, PlayerState& player, Stance& stance, const Command& command,
                         const EtMoveOptions& options) {
  EtMove move(space, player, stance, command, options);
  while (move.begin_slice()) {
    play_slice(move);
    move.end_slice();
  }
  return {move.result, move.fall_damage};
}

}  // namespace gentity::et
