// Finds entities by the names that a mapper knows them by.
#pragma once

#include "gentity/level.hpp"

namespace gentity::plan {

/// Returns the entities with this name, in slot order and ignoring case. It tries targetnames, script names, the names
/// of objectives and players, and classnames, and stops at the first kind that matches.
std::vector<Entity> find_by_name(const Level& level, std::string_view name);

/// Returns the first linked entity with this name, or the one nearest to `near`. Throws `UnmetExpectation`, with a
/// suggestion, if there is none.
Entity require_by_name(const Level& level, std::string_view name, std::optional<Vec3> near = {});

/// As `find_by_name`, for entities that may be gone or not yet spawned. A name that is not in the level, its map or its
/// classes throws `UnmetExpectation`, since a misspelt name would otherwise look like an absent entity.
std::vector<Entity> find_by_known_name(const Level& level, std::string_view name);

/// Names an entity for a message, as in `func_door 82 'gate'`.
std::string title_of(const Level& level, Entity entity);

/// Names an entity as players know it, as in "the Main Gate", if it is an objective. Otherwise this is `title_of`.
std::string place_name(const Level& level, Entity entity);

}  // namespace gentity::plan
