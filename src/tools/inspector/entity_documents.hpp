// The level's entities as JSON.
#pragma once

#include "tools/check/entity_graph.hpp"
#include "tools/inspector/search_terms.hpp"

namespace gentity::inspector {

struct EntityQuery {
  SearchTerms search;             ///< See `find_entities`.
  std::optional<int> map_entity;  ///< `MapEntity::index`.
  std::size_t offset = 0;
  std::size_t limit = 0;
};

std::string entity_list_document(const Level& level, const EntityQuery& query);

/// The number of entities of each class, most numerous first.
std::string class_counts_document(const Level& level);

/// Every detail of one entity. For a dead handle it says only that the entity is dead.
std::string entity_document(const Level& level, Entity entity, const check::EntityGraph& wiring);

}  // namespace gentity::inspector
