// After a round: its results, the view from the winner's spot, and the wait for what comes next.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct ViewPoint {
  Vec3 origin;
  Vec3 angles;
};

/// `imready`.
void declare_intermission_commands(Registry& registry);

/// Where a spectator starts: at the first `info_player_intermission` without flags, facing its target.
ViewPoint spectator_view(Level& level);

/// Writes the results of a round that has ended to the log and the configstrings, once.
void report_round(Level& level);
void begin_intermission(Level& level);
/// Call this at the end of each later frame.
void advance_intermission(Level& level);

/// When the intermission ends at the latest.
Time intermission_end(const Level& level);

}  // namespace gentity::et
