// What a W:ET engineer does in a test, with real throws and strokes of the pliers.
#pragma once

#include "map_test/actor.hpp"

namespace gentity::map_test {

// An objective is its `trigger_objective_info`, or what that targets. Each throws `Unmet` if the deed cannot be done.

/// Waits for the charge, goes there, throws and arms dynamite, and goes back to the spawn. Returns the dynamite.
Entity plant(Actor& engineer, const Target& objective);
void defuse(Actor& engineer, Entity dynamite);
/// One stage.
void build(Actor& engineer, Entity objective);

}  // namespace gentity::map_test
