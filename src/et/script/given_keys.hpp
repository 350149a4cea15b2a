// The keys that an entity was given, for the actions that ask about keys which its class did not keep.
#pragma once

#include "game/map_keys.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Those that are not in the map: from `create`, `set` and `changemodel`.
struct GivenKeys {
  static constexpr std::string_view part_name = "given_keys";

  std::vector<KeyValue> pairs;

  void declare(Fields& fields) { fields.state("pairs", pairs); }
};

/// The pairs, read by W:ET's rules. They must outlive the result.
MapKeys as_keys(const Level& level, std::span<const KeyValue> pairs);

/// Whether `set` and `delete` take this key.
bool is_script_key(const Level& level, std::string_view key);

void remember_keys(Level& level, Entity entity, std::span<const KeyValue> pairs);

/// The latest text of a live entity's key, from a script or else from the map.
std::optional<std::string> given_key(const Level& level, Entity entity, std::string_view key);

/// How `delete` compares: text in any letter case, numbers and vectors exactly. `key` is in lower case.
bool has_key(const Level& level, Entity entity, const std::string& key, const std::string& value);

}  // namespace gentity::et
