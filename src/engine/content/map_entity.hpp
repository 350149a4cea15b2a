// A map's entities, before any game has read them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/key_value.hpp"

namespace gentity {

/// One `{ ... }` block of a map, as written: duplicates, letter case and backslashes are left for the game to judge.
struct MapEntity {
  std::vector<KeyValue> pairs;
  int index = 0;  ///< Its position in the map's list, where the world is 0. A source's groups are not counted.
  int line = 0;   ///< The line of its opening brace; 0 in a compiled map.
  /// The line of each pair, in a compiled map that of its entity text. Pairs that were added later have none.
  std::vector<int> pair_lines;
};

/// Removes the unwanted pairs, and their entries in `pair_lines`.
void remove_pairs(MapEntity& entity, const std::function<bool(const KeyValue&)>& unwanted);

/// Replaces every pair with this key, in any letter case.
void set_value(MapEntity& entity, std::string_view key, std::string value);

/// The value of the first key with this name in any letter case, or nothing.
std::string_view value_of(const MapEntity& entity, std::string_view key);

}  // namespace gentity
