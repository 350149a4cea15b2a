// Faults that show only in how the spawns change from one state to another.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// Reports spawns that depend on the order of deeds, and those that a team loses for no reason that players can see.
void report_spawn_changes(Context& context, const plan::PathTree& paths);

}  // namespace gentity::explore
