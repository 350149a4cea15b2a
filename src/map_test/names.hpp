// Finding entities by the names that a mapper knows them by.
#pragma once

#include "gentity/level.hpp"

namespace gentity::map_test {

/// In slot order, and in any letter case: those with this targetname; failing that, this script name; then this name of
/// an objective or a player; then this classname.
std::vector<Entity> all_called(const Level& level, std::string_view name);

/// Of those, the first that is linked, or the nearest to a point. Throws `Unmet`, with a suggestion, if there is none.
Entity one_called(const Level& level, std::string_view name, std::optional<Vec3> near = {});

/// As `all_called`, for what may be gone or still to come. A name that neither the level, its map nor its classes have
/// throws `Unmet`, since a misspelt one would pass for something that is absent.
std::vector<Entity> all_known_as(const Level& level, std::string_view name);

/// Such as `func_door 82 'gate'`.
std::string title_of(const Level& level, Entity entity);

}  // namespace gentity::map_test
