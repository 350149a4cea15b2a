#include "games/arena/player_move.hpp"

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/footsteps.hpp"
#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "engine/level/movement/velocity.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/player_animation.hpp"
#include "games/arena/weapon_timing.hpp"

namespace gentity::arena {
namespace {

constexpr MoveTuning usual_tuning{.longest_slice_ms = 66,
                                  .standing = {standing_box, standing_view_height},
                                  .ducked = {ducked_box, 12},
                                  .dead = {{standing_box.mins, {15, 15, -8}}, -16},
                                  .blocks_water_jump = mask::player_solid};

constexpr MoveTuning tuning_without_strafe_jumping = [] {
  MoveTuning tuning = usual_tuning;
  tuning.strafe_jumping = false;
  return tuning;
}();

constexpr float ducked_speed_share = 0.25F;
// The share of the speed lost in a second.
constexpr float flight_drag = 3;
constexpr float spectator_drag = 5;

// A landing's severity must exceed these.
constexpr float far_fall = 60;
constexpr float medium_fall = 40;
constexpr float short_fall = 7;

float scale_of(const Move& move) { return key_scale(move.command, move.player.speed); }

/// Invulnerability keeps the player ducked. The server expands the shield once no other player is in its way.
void choose_arena_posture(Move& move) {
  if (!has(move.player, powerup::invulnerability)) {
    move.set_flag(move_flag::invulnerability_expanded, false);
    choose_posture(move);
    return;
  }
  move.set_flag(move_flag::ducked, true);
  take_posture(move, move.tuning.ducked);
  if (move.flagged(move_flag::invulnerability_expanded)) move.result.box = invulnerability_box;
}

void land(Move& move) {
  PlayerState& player = move.player;
  animate_landing(move);
  const float severity = landing_severity(move) * (move.flagged(move_flag::ducked) ? 2.0F : 1.0F);
  if (severity < 1) return;
  player.bob_cycle = 0;

  const SurfaceFlags underfoot = move.slice.footing.surface_flags;
  if ((underfoot & surface::no_damage) != 0) return;
  if (severity > far_fall) {
    player.events.raise(Event::fall_far);
  } else if (severity > medium_fall) {
    if (player.health > 0) player.events.raise(Event::fall_medium);  // The dead do not cry out.
  } else {
    player.events.raise(severity > short_fall ? Event::fall_short : footstep_on(underfoot));
  }
}

void find_footing(Move& move) {
  const GroundTransition news = test_ground(move);
  if (news == GroundTransition::airborne || news == GroundTransition::thrown_off) animate_jump(move);
  if (news == GroundTransition::landed) land(move);
}

void steer_through_air(Move& move) {
  turn_legs(move);
  move_through_air(move, scale_of(move));
}

void pull_toward_hook(Move& move) {
  constexpr float hanging_distance = 16;
  constexpr float braking_distance = 100;
  constexpr float braking_rate = 10;
  constexpr float pulling_speed = 800;
  PlayerState& player = move.player;
  const Vec3 rope = player.grapple_point - move.view().forward * hanging_distance - player.origin;
  const float distance = length(rope);
  const Vec3 toward = direction_of(rope);
  // Stock order: the rate before the distance.
  player.velocity = distance <= braking_distance ? toward * braking_rate * distance : toward * pulling_speed;
  move.slice.footing.on_plane = false;
  steer_through_air(move);
}

void walk_or_jump(Move& move) {
  if (try_jump(move)) {
    animate_jump(move);
    steer_through_air(move);
    return;
  }
  turn_legs(move);
  walk(move, scale_of(move), move.flagged(move_flag::ducked) ? std::optional(ducked_speed_share) : std::nullopt);
}

void travel(Move& move) {
  if (has(move.player, powerup::invulnerability)) {
    drop_move_keys(move.command);
    move.player.velocity = {};
  } else if (has(move.player, powerup::flight)) {
    fly(move, scale_of(move), flight_drag);
  } else if (move.flagged(move_flag::grapple_pull)) {
    pull_toward_hook(move);
  } else if (move.flagged(move_flag::water_jump) || try_water_jump(move)) {
    continue_water_jump(move);
  } else if (move.result.water_level >= 2) {
    swim(move, scale_of(move));
  } else if (move.slice.footing.walking) {
    walk_or_jump(move);
  } else {
    steer_through_air(move);
  }
}

/// Plays one slice for a player who has a body, alive or dead.
void move_body(Move& move, const ArenaMoveOptions& options) {
  move.sample_water();  // This uses the last slice's view height.
  const int water_level_before = move.result.water_level;
  choose_arena_posture(move);
  find_footing(move);
  if (move.player.move_type == MoveType::dead) drag_corpse(move);
  run_timers(move);

  travel(move);

  start_gesture(move);
  find_footing(move);
  move.sample_water();
  update_weapon(move, options);
  rest_torso(move.player);
  animate_gait(move, update_footsteps(move, (options.dmflags & dmflag::no_footsteps) == 0));
  raise_water_events(move, water_level_before);
  move.round_velocity();
}

void play_slice(Move& move, const ArenaMoveOptions& options) {
  PlayerState& player = move.player;
  read_buttons(move, has_ammo(player));
  turn_view(player, move.command);
  read_move_keys(move);
  switch (player.move_type) {
    case MoveType::normal:
    case MoveType::dead: move_body(move, options); break;
    case MoveType::spectator:
      choose_arena_posture(move);
      fly(move, scale_of(move), spectator_drag + (has(player, powerup::flight) ? flight_drag : 0));
      run_timers(move);
      break;
    case MoveType::noclip:
      fly_through_walls(move, scale_of(move));
      run_timers(move);
      break;
    case MoveType::freeze:
    case MoveType::intermission: break;
  }
}

}  // namespace

MoveResult move_player(const CollisionSpace& space, PlayerState& player, Command command,
                       const ArenaMoveOptions& options) {
  const bool strafe_jumping = (options.dmflags & dmflag::no_strafe_jumping) == 0;
  Move move(space, player, command, options.shared, strafe_jumping ? usual_tuning : tuning_without_strafe_jumping);
  while (move.begin_slice()) {
    play_slice(move, options);
    move.end_slice();
  }
  return move.result;
}

}  // namespace gentity::arena
