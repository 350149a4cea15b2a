// What follows the entities' turns in each frame.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Each player's end-of-frame work, then the match's.
void end_frame(Level& level);

/// Powerups run out, liquids hurt, and the frame's wounds are shown.
void end_player_frame(Level& level, Entity player);

}  // namespace gentity::arena
