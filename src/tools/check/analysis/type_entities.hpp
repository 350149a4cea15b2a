// What an arena map has of the entities that a game type needs.
#pragma once

#include "gentity/game_type.hpp"
#include "tools/check/analysis/map_index.hpp"

namespace gentity::check {

struct TypeEntities {
  const GameType* type = nullptr;
  MapEntityList present;  ///< One entity of each needed class that there is.
  std::vector<std::string> missing;
};

/// It takes account of the keys that leave entities out of the type.
TypeEntities entities_for(const MapIndex& index, const GameType& type);

}  // namespace gentity::check
