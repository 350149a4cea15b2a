// The keys that an entity was given, for the actions that ask about keys which its class did not keep.
#pragma once

#include "engine/level/map_keys.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// The keys that an entity got from `create`, `set` and `changemodel`, and not from the map.
struct GivenKeys {
  static constexpr std::string_view part_name = "given_keys";

  std::vector<KeyValue> pairs;

  void declare(Fields& fields) { fields.state("pairs", pairs); }
};

/// A view that reads the pairs by W:ET's rules for keys. The pairs must outlive it.
MapKeys as_keys(const Level& level, std::span<const KeyValue> pairs);

/// Whether `set` and `delete` take this key.
bool is_script_key(const Level& level, std::string_view key);

void remember_keys(Level& level, Entity entity, std::span<const KeyValue> pairs);

/// The current value of a live entity's key: the one that a script gave it, or else the map's.
std::optional<std::string> given_key(const Level& level, Entity entity, std::string_view key);

/// Whether the entity matches a pair of `delete`: text in any letter case, numbers and vectors exactly. `key` is in
/// lower case.
bool has_key(const Level& level, Entity entity, const std::string& key, const std::string& value);

}  // namespace gentity::et
