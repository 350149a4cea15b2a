// The steps of a slice that turn a command's keys and angles into flags, view and posture.
#pragma once

#include "engine/level/movement/move.hpp"

namespace gentity {

/// A `Command::up` below this does not count as the jump key.
inline constexpr int least_jump_key = 10;

inline void drop_move_keys(Command& command) { command.forward = command.right = command.up = 0; }

/// Sets the talk and firing flags, and drops the keys that do not count. `has_ammo` is for the weapon in hand.
void read_buttons(Move& move, bool has_ammo);

// The first and the last part of `read_buttons`.
void read_walking_and_talking(Move& move);
void drop_keys_while_talking(Move& move);

void turn_view(PlayerState& player, const Command& command);

/// Notes a released jump key and a change between running forward and backward. The dead and frozen lose their keys.
void read_move_keys(Move& move);

void take_posture(Move& move, const Posture& posture);

/// Ducks while the key is down, and stands up again where there is room.
void choose_posture(Move& move);

/// Runs down the movement timer and the two animation timers.
void run_timers(Move& move);

}  // namespace gentity
