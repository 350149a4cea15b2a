// Runs a player's command: the move, its events, triggers, and the once-a-second timers.
#pragma once

#include "games/arena/player_move.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

/// The contents of brushes that stop only bots.
inline constexpr Contents bot_clip = 0x400000;

/// Plays the player's `Client::command`.
void run_command(Level& level, Entity player);

/// The movement options that the level's settings give a player. `mask` is the contents that block them.
ArenaMoveOptions move_options(const Level& level, Entity player, Contents mask);

}  // namespace gentity::arena
