// What W:ET's movers do differently to the things that they meet.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Unlinks each `func_rotating` that is a team slave, as the game does. Call it once teams have formed.
void unlink_rotating_slaves(Level& level);

// See the functions of these names in `Rules`.
bool can_be_pushed(const Level& level, Entity entity);
bool turns_with_mover(const Level& level, Entity player);
Trace test_position(const Level& level, Entity entity, Sweep box);
bool run_over(Level& level, Entity missile);

}  // namespace gentity::et
