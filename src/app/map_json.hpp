// The members by which every JSON result says which map and rules it is about.
#pragma once

#include "app/json_writer.hpp"
#include "engine/core/game_names.hpp"
#include "gentity/map.hpp"

namespace gentity {

/// Writes `edition`, which is null for the arena game.
inline JsonWriter& write_edition(JsonWriter& json, GameKind game, Edition edition) {
  return game == GameKind::et ? json.member("edition", name_of(edition)) : json.key("edition").raw("null");
}

/// Writes `map`, `game` and `edition`.
inline JsonWriter& write_map_members(JsonWriter& json, const Map& map) {
  return write_edition(json.member("map", map.name()).member("game", name_of(map.game())), map.game(), map.edition());
}

}  // namespace gentity
