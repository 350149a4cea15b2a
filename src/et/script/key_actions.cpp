// `create`, `set` and `delete`: the actions that take keys and values, with which a server mends a compiled map.
#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/script/call.hpp"
#include "et/script/given_keys.hpp"
#include "game/spawn.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_pairs = 64;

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

}  // namespace gentity::et
