// A team with nowhere to spawn, and spawn areas that are shown but have no spots.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// The line of the last of these actions that changes a spawn spot or area; 0 if there is none.
int spawn_line_of(const plan::Model& model, std::span<const int> actions);

/// The faults of the spawns as the level stands. They have no place in a file yet.
std::vector<Diagnostic> find_spawn_faults(const Level& level);

/// Reports each fault that a state of the graph has, with the best path to it.
void report_spawn_faults(Context& context, const plan::PathTree& paths);

}  // namespace gentity::explore
