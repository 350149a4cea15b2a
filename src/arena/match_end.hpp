// The end of a match: its limits, its winner and the intermission.
#pragma once

#include "game/rules.hpp"

namespace gentity::arena {

void declare_outcome(Registry& registry);

/// Ends the match if a limit is reached, and runs the intermission.
void check_exit_rules(Level& level);

/// Puts a player at the intermission's viewpoint.
void watch_intermission(Level& level, Entity player);

/// See `Rules::outcome`. The teams are "red" and "blue".
std::optional<Outcome> match_outcome(const Level& level);

}  // namespace gentity::arena
