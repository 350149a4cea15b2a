// A team with nowhere to spawn, and spawn areas that are shown but have no spots.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// The faults of the spawns as the level stands. They have no place in a file yet.
std::vector<Diagnostic> find_spawn_faults(const Level& level);

/// Reports each fault that a state of the graph has, with the best path to it.
void report_spawn_faults(Context& context, const plan::PathTree& paths);

}  // namespace gentity::explore
