// The level's entities as JSON.
#pragma once

#include "check/wiring.hpp"
#include "inspector/search.hpp"

namespace gentity::inspector {

struct EntityQuery {
  Search search;                  ///< In the class, the names and the slot's number.
  std::optional<int> map_entity;  ///< `MapEntity::index`.
  std::size_t offset = 0;
  std::size_t limit = 0;
};

std::string entity_list_document(const Level& level, const EntityQuery& query);

/// How many there are of each class, most numerous first.
std::string census_document(const Level& level);

/// All about one entity; of a dead one, only that it is.
std::string entity_document(const Level& level, Entity entity, const check::Wiring& wiring);

}  // namespace gentity::inspector
