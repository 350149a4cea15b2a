#include "games/et/script/given_keys.hpp"

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/events.hpp"

namespace gentity::et {
namespace {

/// Keys that `set` and `delete` take beside those that every class reads from a map.
constexpr auto script_only_keys =
    std::to_array<std::string_view>({"mins", "maxs", "contents", "clipmask", "eflags", "svflags", "count2",
                                     "numplayers", "baseangle", "baseorigin", "id", "classname_nospawn"});
constexpr auto vector_keys = std::to_array<std::string_view>({"rotate", "color", "_color", "baseangle", "baseorigin"});
constexpr auto number_keys = std::to_array<std::string_view>(
    {"speed",    "time",         "closespeed",  "wait",     "random", "delay",   "duration", "count",
     "shard",    "dmg",          "key",         "degrees",  "radius", "harc",    "varc",     "start_size",
     "end_size", "missionlevel", "partofstage", "clipmask", "eflags", "svflags", "count2",   "numplayers",
     "id"});
/// The game stores all of these keys in one field.
constexpr auto message_keys = std::to_array<std::string_view>({"message", "popup", "book", "shortname"});

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::ranges::any_of(keys, [&](std::string_view each) { return equal_ignoring_case(each, key); });
}

bool was_given_message(const Level& level, Entity entity, std::string_view text) {
  return std::ranges::any_of(message_keys, [&](std::string_view key) {
    const std::optional<std::string> given = given_key(level, entity, key);
    return given && equal_ignoring_case(*given, text);
  });
}

}  // namespace

MapKeys as_keys(const Level& level, std::span<const KeyValue> pairs) { return {pairs, rules_of(level).constants.keys}; }

bool is_script_key(const Level& level, std::string_view key) {
  return as_keys(level, {}).is_common(key) || is_among(script_only_keys, key);
}

void remember_keys(Level& level, Entity entity, std::span<const KeyValue> pairs) {
  std::vector<KeyValue>& given = level.add<GivenKeys>(entity).pairs;
  for (const KeyValue& pair : pairs) {
    std::erase_if(given, [&](const KeyValue& earlier) { return equal_ignoring_case(earlier.key, pair.key); });
    given.push_back(pair);
  }
}

std::optional<std::string> given_key(const Level& level, Entity entity, std::string_view key) {
  if (const auto* given = level.find<GivenKeys>(entity)) {
    std::vector<KeyValue> pairs;
    pairs.reserve(given->pairs.size());
    for (const KeyValue& pair : given->pairs) pairs.push_back({lowercase(pair.key), pair.value});
    if (std::optional<std::string> found = as_keys(level, pairs).find(key)) return found;
  }
  const int position = record_of(level, entity).map_index;
  if (position < 0) return std::nullopt;
  return as_keys(level, level.map().data().entities().at(position).pairs).find(key);
}

bool has_key(const Level& level, Entity entity, const std::string& key, const std::string& value) {
  const SharedState& shared = level.shared(entity);
  const auto given = [&](std::string_view name) { return given_key(level, entity, name).value_or(""); };
  if (key == "classname") {
    return equal_ignoring_case(
        given_key(level, entity, "classname_nospawn").value_or(std::string(level.classname(entity))), value);
  }
  if (key == "targetname") return equal_ignoring_case(level.targetname(entity), value);
  if (key == "target") return equal_ignoring_case(level.target(entity), value);
  if (key == "scriptname") return equal_ignoring_case(script_name(level, entity), value);
  if (key == "spawnflags") return std::cmp_equal(level.spawnflags(entity), leading_int(value));
  if (key == "health") return level.health(entity) == leading_int(value);
  if (key == "contents") return shared.contents == static_cast<Contents>(leading_int(value));
  if (key == "mins" || key == "maxs")
    return (key == "mins" ? shared.box.mins : shared.box.maxs) == leading_vector(value);
  if (key == "angle") return leading_vector(given("angles")) == Vec3{0, leading_float(value), 0};
  if (key == "origin" || key == "angles" || is_among(vector_keys, key))
    return leading_vector(given(key)) == leading_vector(value);
  if (is_among(number_keys, key)) return leading_float(given(key)) == leading_float(value);
  return is_among(message_keys, key) ? was_given_message(level, entity, value) : equal_ignoring_case(given(key), value);
}

}  // namespace gentity::et
