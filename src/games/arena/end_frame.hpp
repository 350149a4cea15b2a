// What follows the entities' turns in each frame.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Ends the frame for each player.
void end_frame(Level& level);

/// Expires the player's powerups, applies damage from liquids, and shows the frame's damage to the client.
void end_player_frame(Level& level, Entity player);

}  // namespace gentity::arena
