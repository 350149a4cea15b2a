#include "games/et/movement/player_move.hpp"

#include <cstdlib>

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "games/et/movement/steps.hpp"
#include "gentity/net_state.hpp"

namespace gentity::et {
namespace {

constexpr float wounded_drag_per_second = 2500;
constexpr float gunner_ground_reach = 1;

void note_cues(EtMove& move) {
  const Grip& grip = move.grip();
  move.cues = {.weapon = grip.zooming ? Weapon::binoculars : grip.weapon,
               .on_machine_gun = grip.mount == Mount::mg42 || grip.mount == Mount::vehicle,
               .zooming = grip.zooming,
               .attacking = move.pressed(button::attack),
               .looks_down = move.player.view_angles.x > 0,
               .reloads_fast = grip.reloads_fast};
}

/// A client sends its sideways keys as leans while the activate key is down. This turns them back.
void strafe_while_activating(EtMove& move) {
  constexpr std::int8_t full_key = 127;
  if (!move.rules.activate_may_strafe || move.own_options.activate_leans || !move.pressed(button::activate)) return;
  if (!move.pressed(button::lean_left | button::lean_right)) return;
  const bool left = move.pressed(button::lean_left);
  move.command.right = left ? static_cast<std::int8_t>(-full_key) : full_key;
  move.command.buttons &= static_cast<std::uint16_t>(~(left ? button::lean_left : button::lean_right));
}

bool ends_respawn(const EtMove& move) {
  if (move.player.health <= 0 || move.pressed(button::attack)) return false;
  if (!move.rules.respawn_waits_for_weapon) return true;
  return !move.pressed(button::reload) &&
         (move.command.weapon == move.player.weapon || !move.own_options.repeats_weapon);
}

void read_keys(EtMove& move) {
  strafe_while_activating(move);
  read_walking_and_talking(move);
  move.held.read_trigger(move);
  if (ends_respawn(move)) move.set_flag(move_flag::respawned, false);
  drop_keys_while_talking(move);
  if (move.on_emplaced_gun()) drop_move_keys(move.command);
}

/// Plays one slice for a player who has a body, alive or dead.
void move_body(EtMove& move) {
  const MoveRules& rules = move.rules;
  move.sample_water();  // This uses the last slice's view height.
  const int water_level_before = move.result.water_level;
  choose_et_posture(move);
  if (move.stance.prone || move.is_wounded()) move.forget_ground_probe();  // The limbs turn with the view.
  find_footing(move);
  if (move.is_wounded()) {
    drag_corpse(move, rules.drags_wounded_by_time ? wounded_drag_per_second * move.slice.seconds : corpse_drag);
  } else {
    move.held.force_changes(move);
  }
  const std::optional<Ladder> ladder = find_ladder(move);
  run_timers(move);
  if (move.player.move_time == 0) move.set_flag(locked_flag, false);

  travel(move, ladder);

  find_footing(move);
  move.sample_water();
  if (!rules.works_weapon_last) move.held.work(move);
  update_gait(move);
  if (rules.works_weapon_last) move.held.work(move);
  breathe(move, water_level_before);
  settle_velocity(move);
}

void play_slice(EtMove& move) {
  PlayerState& player = move.player;
  move.held.spread_aim(move);
  note_cues(move);
  if (move.on_emplaced_gun()) move.ground_reach = gunner_ground_reach;
  move.stance.crouching = player.view_height == crouched_view_height;
  time_flailing(move);
  read_keys(move);
  if (player.move_type == MoveType::freeze) {
    turn_view(player, move.command);  // Only a mod's freeze gets here: a paused level plays no commands.
  } else if (!move.own_options.in_limbo) {
    turn_body(move);
    lean(move);
  }
  move.heading = {.angles = player.view_angles};
  read_move_keys(move);
  if (move.own_options.in_limbo || move.flagged(locked_flag) || move.grip().set_mortar) drop_move_keys(move.command);
  switch (player.move_type) {
    case MoveType::normal:
    case MoveType::dead: return move_body(move);
    case MoveType::spectator: spectate(move); break;
    case MoveType::noclip: noclip(move); break;
    case MoveType::freeze:
    case MoveType::intermission: return;
  }
  run_timers(move);
  if (player.move_time == 0) move.set_flag(locked_flag, false);
}

}  // namespace

EtMoveResult move_player(const CollisionSpace& space, PlayerState& player, Stance& stance, HeldWeapon& held,
                         const Command& command, const EtMoveOptions& options) {
  EtMove move(space, player, stance, held, command, options);
  while (move.begin_slice()) {
    play_slice(move);
    move.end_slice();
  }
  return {move.result, move.fall_damage};
}

}  // namespace gentity::et
