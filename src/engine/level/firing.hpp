// Using an entity's targets.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The entity's first target in slot order. Null, with a diagnostic, if there is none.
Entity first_target(Level& level, Entity entity);
/// As `first_target`, for a class whose missing target stops the original game.
Entity required_target(Level& level, Entity entity);

/// Uses one target chosen at random, with the same guard against loops as `Level::fire_targets`.
void fire_random_target(Level& level, Entity firer, Entity activator);

}  // namespace gentity
