// Finds entities by what a mapper or a player calls them.
#pragma once

#include <optional>

#include "gentity/level.hpp"
#include "tools/inspector/search_terms.hpp"

namespace gentity::inspector {

/// The values of the entity's `shortname`, `track`, `description` and `message`, in that order.
std::vector<std::string> labels_of(const Level& level, Entity entity);

/// The entities whose class, names, labels or number match, in slot order. An exact name or number comes before an
/// exact label or class, and that before the rest. With `map_entity`, only the entity of that `MapEntity::index`.
std::vector<Entity> find_entities(const Level& level, const SearchTerms& search, std::optional<int> map_entity);

}  // namespace gentity::inspector
