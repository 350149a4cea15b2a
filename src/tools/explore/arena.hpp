// Explores an arena map, which has no script: what players cannot get to, and how long they take to the rest.
#pragma once

#include "tools/explore/explore.hpp"

namespace gentity::explore {

/// Plays the game type that the settings choose; or else free for all, and capture the flag if the map has both flags.
Exploration explore_arena_map(const Map& map, const ExploreOptions& options);

}  // namespace gentity::explore
