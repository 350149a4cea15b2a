// Chooses the animations of a moving player's legs and torso.
#pragma once

#include "engine/level/movement/footsteps.hpp"
#include "engine/level/movement/move.hpp"

namespace gentity::arena {

/// Starts a torso animation from its beginning, even if it is already playing. The dead keep their death animation.
void start_torso(PlayerState& player, int next);

void animate_jump(Move& move);
void animate_landing(Move& move);
void animate_gait(Move& move, Gait gait);

/// Turns the legs toward the keys held: 0 is forward, 1 forward and left, and so on round to 7.
void turn_legs(Move& move);

/// Starts the taunt or team order whose button is held, unless one is playing.
void start_gesture(Move& move);

/// Goes back to holding the weapon once it is ready.
void rest_torso(PlayerState& player);

/// The torso animation of holding the weapon in hand.
int holding_animation(const PlayerState& player);

}  // namespace gentity::arena
