// Before play: the wait for ready players, and the countdown.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// `ready`, `notready`, `unready` and `readyteam`.
void declare_ready_commands(Registry& registry);

/// Puts a level that begins or restarts into the warm-up, the countdown or play, as the settings say.
void begin_warm_up(Level& level);
/// Call this at the end of each frame before play.
void advance_warm_up(Level& level);
/// Begins the countdown, whether or not the players are ready.
void force_start(Level& level);

/// How many more players must join a team, or else be ready, for the countdown to begin.
int players_awaited(const Level& level);

}  // namespace gentity::et
