// What clients are told of the objective triggers. They know each by an index, and have room for 18.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Gives the trigger an index, if it has none and there is room, and writes its configstrings.
void publish_objective_trigger(Level& level, Entity trigger);

/// Nothing for a trigger that clients do not know, and for any other entity.
std::optional<int> trigger_index(const Level& level, Entity trigger);

/// By index. Some may be dead.
std::span<const Entity> published_triggers(const Level& level);

/// Where the command map shows a trigger: at its origin, or else at its centre.
Vec3 trigger_point(const Level& level, Entity trigger);

}  // namespace gentity::et
