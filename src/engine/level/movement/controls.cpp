#include "engine/level/movement/controls.hpp"

#include <cstdlib>

#include "gentity/net_state.hpp"

namespace gentity {
namespace {

/// A move key above this makes footsteps, even if the client claims to be walking.
constexpr int fastest_walking_key = 64;
/// The limit of the view's pitch, in 1/65536 turns: just short of straight up or down.
constexpr int steepest_pitch = 16000;

void set_entity_flag(PlayerState& player, std::uint32_t flag, bool on) {
  player.flags = on ? player.flags | flag : player.flags & ~flag;
}

void run_down(int& timer, int ms) {
  if (timer > 0) timer = timer > ms ? timer - ms : 0;
}

}  // namespace

void read_walking_and_talking(Move& move) {
  Command& command = move.command;
  if (std::abs(command.forward) > fastest_walking_key || std::abs(command.right) > fastest_walking_key) {
    command.buttons &= static_cast<std::uint16_t>(~button::walking);
  }
  set_entity_flag(move.player, entity_flag::talk, move.pressed(button::talk));
}

void drop_keys_while_talking(Move& move) {
  if (!move.pressed(button::talk)) return;
  move.command.buttons = button::talk;
  move.command.double_tap = DoubleTap::none;
  drop_move_keys(move.command);
}

void read_buttons(Move& move, bool has_ammo) {
  PlayerState& player = move.player;
  read_walking_and_talking(move);
  const bool can_fire = has_ammo && !move.flagged(move_flag::respawned) && player.move_type != MoveType::noclip &&
                        player.move_type != MoveType::intermission;
  set_entity_flag(player, entity_flag::firing, can_fire && move.pressed(button::attack));
  if (player.health > 0 && !move.pressed(button::attack | button::use_holdable)) {
    move.set_flag(move_flag::respawned, false);
  }
  drop_keys_while_talking(move);
}

void turn_view(PlayerState& player, const Command& command) {
  if (player.move_type == MoveType::intermission) return;
  if (player.health <= 0 && player.move_type != MoveType::spectator) return;
  for (int axis = 0; axis < 3; ++axis) {
    int turns = static_cast<std::int16_t>(command.angles[axis] + player.delta_angles[axis]);
    if (axis == 0 && std::abs(turns) > steepest_pitch) {
      turns = turns > 0 ? steepest_pitch : -steepest_pitch;
      player.delta_angles[axis] = turns - command.angles[axis];
    }
    player.view_angles[axis] = short_to_angle(turns);
  }
}

void read_move_keys(Move& move) {
  Command& command = move.command;
  if (command.up < least_jump_key) move.set_flag(move_flag::jump_held, false);
  if (command.forward != 0 || command.right != 0) move.set_flag(move_flag::backward_run, command.forward < 0);
  if (move.player.move_type >= MoveType::dead) drop_move_keys(command);
}

void take_posture(Move& move, const Posture& posture) {
  move.result.box = posture.box;
  move.player.view_height = posture.view_height;
}

void choose_posture(Move& move) {
  const MoveTuning& tuning = move.tuning;
  if (move.player.move_type == MoveType::dead) return take_posture(move, tuning.dead);

  if (move.command.up < 0) {
    move.set_flag(move_flag::ducked, true);
  } else if (move.flagged(move_flag::ducked)) {
    move.result.box = tuning.standing.box;
    move.set_flag(move_flag::ducked, move.sweep(move.player.origin, move.player.origin).all_solid);
  }
  take_posture(move, move.flagged(move_flag::ducked) ? tuning.ducked : tuning.standing);
}

void run_timers(Move& move) {
  PlayerState& player = move.player;
  const int ms = move.slice.ms;
  if (player.move_time > ms) {
    player.move_time -= ms;
  } else if (player.move_time != 0) {
    player.move_time = 0;
    move.set_flag(move_flag::timed, false);
  }
  run_down(player.legs_timer, ms);
  run_down(player.torso_timer, ms);
}

}  // namespace gentity
