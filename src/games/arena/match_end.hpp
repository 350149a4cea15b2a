// The end of a match: what players are told, and the intermission.
#pragma once

#include "gentity/match.hpp"

namespace gentity::arena {

/// See `MatchRules::end_match`.
void announce_end(Level& level, const Decision& decision);

/// Ends the match if it is decided, and runs the intermission.
void check_exit_rules(Level& level);

/// Goes on as after an intermission: to a rematch if the game type has one, and otherwise to the server's next map.
void leave_match(Level& level);

/// Puts a player at the intermission's viewpoint.
void watch_intermission(Level& level, Entity player);

}  // namespace gentity::arena
