// All that happens around one of a player's commands.
#pragma once

#include "arena/player_move.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

/// Plays the player's `Client::command`.
void run_command(Level& level, Entity player);

/// How the settings have a player move, among things of these contents.
ArenaMoveOptions move_options(const Level& level, Entity player, Contents mask);

}  // namespace gentity::arena
