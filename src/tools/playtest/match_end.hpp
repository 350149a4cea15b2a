// When a playtest stops a match that the game has not ended, and who has won it then.
#pragma once

#include "gentity/match.hpp"

namespace gentity::playtest {

/// The level time at which to stop. It is `seconds` from the start if that is given. Otherwise it is the game's time
/// limit and some overtime, or without a limit a usual length; so it can move while the level is played.
Time stop_time(const Level& level, std::optional<Time> seconds);

/// The game's outcome. Without one, the leader of an arena match wins, and a W:ET match is unfinished.
GameOutcome final_outcome(const Level& level);

}  // namespace gentity::playtest
