// `create`, `set` and `delete`: the actions that take keys and values, with which a server mends a compiled map.
#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/script/given_keys.hpp"
#include "et/script/runner.hpp"
#include "game/map_data.hpp"
#include "game/spawn.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_pairs = 64;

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
/// All of these write one field.
constexpr auto message_keys = std::to_array<std::string_view>({"message", "popup", "book", "shortname"});

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::ranges::any_of(keys, [&](std::string_view each) { return equal_ignoring_case(each, key); });
}

MapKeys as_keys(const Level& level, std::span<const KeyValue> pairs) { return {pairs, rules_of(level).figures.keys}; }

std::vector<KeyValue> pairs_of(const Call& call) {
  if (call.size() % 2 != 0) call.refuse(fmt::format("the key {} has no value", in_quotes(call.action.words.back())));
  if (call.size() > 2 * most_pairs) call.refuse(fmt::format("it takes at most {} keys", most_pairs));
  std::vector<KeyValue> pairs;
  for (std::size_t i = 0; i < call.size(); i += 2) pairs.push_back({call.word(i), call.word(i + 1)});
  return pairs;
}

void require_map_class(const Call& call, const std::string& name) {
  const Definitions& definitions = call.level.state().definitions;
  const std::uint16_t index = definitions.find_class(name);
  if (index != 0 && definitions.class_at(index).shape != Shape::runtime) return;
  throw ActionFault("unknown-class", fmt::format("unknown class {}{}", in_quotes(name),
                                                 did_you_mean(name, definitions.map_classnames())));
}

Step create(const Call& call) {
  Level& level = call.level;
  const std::vector<KeyValue> pairs = pairs_of(call);
  if (!script_world(level).loading) {
    throw ActionFault("script-too-late", "it works only in a spawn handler, before anything that waits");
  }
  if (!rules_of(level).admit(level, as_keys(level, pairs))) return Step::finishes;
  require_map_class(call, as_keys(level, pairs).text("classname"));

  // An entity made here has no line in the map, so what its class finds wrong with it is told at this one.
  std::vector<Diagnostic>& diagnostics = level.state().reports.diagnostics;
  const std::size_t known = diagnostics.size();
  const Entity made = level.spawn_from_keys(pairs);
  for (Diagnostic& diagnostic : std::span(diagnostics).subspan(known)) {
    if (!diagnostic.file.empty()) continue;
    diagnostic.file = script_of(level.map()).file;
    diagnostic.line = call.action.line;
  }
  if (level.alive(made)) level.link(made);
  return Step::finishes;
}

/// The keys that the level keeps for every entity, outside any part.
void set_own_keys(Level& level, Entity self, const MapKeys& keys) {
  SharedState& shared = level.shared(self);
  NetState& net = level.net(self);
  if (keys.find("origin")) net.origin = keys.vector("origin");
  if (keys.find("angles")) net.angles = keys.vector("angles");
  if (keys.find("mins")) shared.box.mins = keys.vector("mins");
  if (keys.find("maxs")) shared.box.maxs = keys.vector("maxs");
  if (keys.find("contents")) shared.contents = keys.integer("contents");
  if (keys.find("eflags")) net.flags = keys.integer("eflags");
  if (keys.find("svflags")) shared.server_flags = keys.integer("svflags");
  if (keys.find("spawnflags")) record_of(level, self).spawnflags = keys.integer("spawnflags");
  if (keys.find("health")) level.set_health(self, keys.integer("health"));
  if (const auto name = keys.find("targetname")) level.set_targetname(self, *name);
  if (const auto name = keys.find("target")) level.set_target(self, *name);
  if (const auto name = keys.find("scriptname")) rename_script(level, self, *name);
}

Step set(const Call& call) {
  Level& level = call.level;
  const Entity self = call.self;
  const std::vector<KeyValue> pairs = pairs_of(call);
  const MapKeys keys = as_keys(level, pairs);
  const std::optional<std::string> new_class = keys.find("classname");
  const bool changes_class = new_class && !equal_ignoring_case(*new_class, level.classname(self));
  if (changes_class) require_map_class(call, *new_class);

  std::vector<KeyValue> common;
  for (const KeyValue& pair : pairs) {
    const std::string key = lowercase(pair.key);
    if (is_script_key(level, key)) common.push_back({key, pair.value});
  }
  const bool is_resting_origin_known = level.find_net(self) != nullptr && record_of(level, self).map_index >= 0;
  if (!is_resting_origin_known) level.net(self).origin = level.shared(self).origin;
  remember_keys(level, self, common);
  read_part_keys(level, self, as_keys(level, common));
  set_own_keys(level, self, as_keys(level, common));

  level.set_origin(self, level.net(self).origin);
  if (level.shared(self).link.linked) level.link(self);
  if (changes_class) change_class(level, self, keys);
  return Step::finishes;
}

bool has_message(const Level& level, Entity entity, std::string_view text) {
  return std::ranges::any_of(message_keys, [&](std::string_view key) {
    const std::optional<std::string> given = given_key(level, entity, key);
    return given && equal_ignoring_case(*given, text);
  });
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
  return is_among(message_keys, key) ? has_message(level, entity, value) : equal_ignoring_case(given(key), value);
}

Step delete_matches(const Call& call) {
  Level& level = call.level;
  std::vector<KeyValue> pairs = pairs_of(call);
  if (pairs.empty()) call.refuse("it needs at least one key");
  for (KeyValue& pair : pairs) {
    if (!is_script_key(level, pair.key))
      call.refuse(fmt::format("{} is not a key that every class has", in_quotes(pair.key)));
    pair.key = lowercase(pair.key);
  }
  std::vector<Entity> matches = level.entities();
  std::erase_if(matches, [&](Entity entity) {
    const auto fits = [&](const KeyValue& pair) { return has_key(level, entity, pair.key, pair.value); };
    return entity.slot < max_clients || !std::ranges::all_of(pairs, fits);
  });
  if (matches.empty()) call.warn("script-no-match", "no entity has all of these keys");
  std::ranges::reverse(matches);
  for (const Entity match : matches) level.free(match);
  return Step::finishes;
}

constexpr auto actions = std::to_array<Implementation>({{"create", create}, {"set", set}, {"delete", delete_matches}});

}  // namespace

std::span<const Implementation> key_actions() { return actions; }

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

}  // namespace gentity::et
