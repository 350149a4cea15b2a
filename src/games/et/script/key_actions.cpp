// `create`, `set` and `delete`: the actions that take keys and values, with which a server mends a compiled map.
#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/spawn.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/script/given_keys.hpp"

namespace gentity::et {
namespace {

constexpr std::string_view too_late_rule = "script-too-late";

/// `set` takes these on a `trigger_objective_info` too, and shows them on the command map.
constexpr auto command_map_keys = std::to_array<std::string_view>(
    {"objflags", "customimage", "customaxisimage", "customalliesimage", "customalliedimage"});

/// 2.60 can read a class's own keys only from the map's text, which it no longer has after loading.
constexpr Editions reads_keys_only_at_load = only_2_60;

std::vector<KeyValue> pairs_of(const ScriptAction& action) {
  std::vector<KeyValue> pairs;
  for (std::size_t i = 0; i + 1 < action.words.size(); i += 2) pairs.push_back({action.words[i], action.words[i + 1]});
  return pairs;
}

/// The class of that name, or null if there is none that a map may use.
const ClassDefinition* map_class(const Level& level, const std::string& name) {
  const Definitions& definitions = definitions_of(level);
  const std::uint16_t index = definitions.find_class(name);
  return index != 0 && definitions.class_at(index).shape != Shape::runtime ? &definitions.class_at(index) : nullptr;
}

Diagnostic unknown_class(const Level& level, const std::string& name) {
  return script_warning("unknown-class", fmt::format("unknown class {}{}", in_quotes(name),
                                                     did_you_mean(name, definitions_of(level).map_classnames())));
}

Diagnostic uncommon_key(std::string_view key, bool fatal) {
  return {.rule = std::string(argument_rule),
          .message = in_quotes(key) + " is not a key that every class has",
          .fatal = fatal};
}

bool has_own_keys(const Level& level, const ClassDefinition& definition) {
  return std::ranges::any_of(definition.part_indices, [&](std::uint16_t part) {
    return std::ranges::any_of(describe_keys(definitions_of(level).part_at(part)),
                               [&](const KeyDescription& key) { return !is_script_key(level, key.name); });
  });
}

std::vector<EditionDiagnostic> check_create(const ScriptAction& /*action*/, const ActionContext& context) {
  if (context.loading) return {};
  return {{script_fatal(too_late_rule, "it works only from a spawn handler, before anything that waits")}};
}

ActionResult create(const ActionCall& call) {
  Level& level = call.level;
  const std::vector<KeyValue> pairs = pairs_of(call.action);
  if (!rules_of(level).admit(level, as_keys(level, pairs))) return ActionResult::finishes;
  if (const std::string name = as_keys(level, pairs).text("classname"); map_class(level, name) == nullptr) {
    throw ActionError(unknown_class(level, name));
  }

  // The entity gets its `CreatedByScript` only afterwards, so what its set-up reports is given this line here.
  std::vector<Diagnostic>& diagnostics = diagnostic_log_of(level).diagnostics;
  const std::size_t known = diagnostics.size();
  const Entity made = level.spawn_from_keys(pairs);
  for (Diagnostic& diagnostic : std::span(diagnostics).subspan(known)) {
    if (!diagnostic.file.empty()) continue;
    diagnostic.file = script_of(level.map()).file;
    diagnostic.line = call.action.line;
  }
  if (!level.alive(made)) return ActionResult::finishes;
  level.add<CreatedByScript>(made).line = call.action.line;
  level.link(made);
  return ActionResult::finishes;
}

/// A script gives the game's own bits. These are the ones that mean something on what is not a player.
std::uint32_t flags_from_script(int given) {
  std::uint32_t flags = 0;
  for (const auto& [theirs, ours] : {std::pair(0x4, entity_flag::teleport),
                                     {0x40, entity_flag::no_draw},
                                     {0x100, entity_flag::spinning},
                                     {0x800, entity_flag::black_smoke},
                                     {0x2000, entity_flag::smoking}}) {
    if ((given & theirs) != 0) flags |= ours;
  }
  return flags;
}

/// Applies the keys that the level stores for every entity, outside any part.
void set_own_keys(Level& level, Entity self, const MapKeys& keys) {
  SharedState& shared = level.shared(self);
  NetState& net = level.net(self);
  if (keys.find("origin")) net.origin = keys.vector("origin");
  if (keys.find("angles")) net.angles = keys.vector("angles");
  if (keys.find("mins")) shared.box.mins = keys.vector("mins");
  if (keys.find("maxs")) shared.box.maxs = keys.vector("maxs");
  if (keys.find("contents")) shared.contents = keys.integer("contents");
  if (keys.find("eflags")) net.flags = flags_from_script(keys.integer("eflags"));
  if (keys.find("svflags")) shared.server_flags = keys.integer("svflags");
  if (keys.find("spawnflags")) record_of(level, self).spawnflags = keys.integer("spawnflags");
  if (keys.find("health")) level.set_health(self, keys.integer("health"));
  if (const auto name = keys.find("targetname")) level.set_targetname(self, *name);
  if (const auto name = keys.find("target")) level.set_target(self, *name);
  if (const auto name = keys.find("scriptname")) rename_script(level, self, *name);
}

std::vector<EditionDiagnostic> check_new_class(const std::string& name, const ActionContext& context) {
  const ClassDefinition* definition = map_class(context.level, name);
  if (definition == nullptr) return {{unknown_class(context.level, name)}};
  if (context.loading || context.classname.empty() || !has_own_keys(context.level, *definition)) return {};
  return {{script_fatal(too_late_rule, fmt::format("{} can make an entity a {} only while the map loads",
                                                   title_of(Edition::v2_60), name)),
           reads_keys_only_at_load}};
}

std::vector<EditionDiagnostic> check_set(const ScriptAction& action, const ActionContext& context) {
  const std::vector<KeyValue> pairs = pairs_of(action);
  const std::optional<std::string> new_class = as_keys(context.level, pairs).find("classname");
  if (new_class && !equal_ignoring_case(*new_class, context.classname)) return check_new_class(*new_class, context);

  const bool may_be_objective = context.classname.empty() || context.classname == "trigger_objective_info";
  std::vector<EditionDiagnostic> diagnostics;
  for (const KeyValue& pair : pairs) {
    if (is_script_key(context.level, pair.key)) continue;
    if (!may_be_objective || std::ranges::count(command_map_keys, lowercase(pair.key)) == 0) {
      diagnostics.push_back({uncommon_key(pair.key, false)});
    } else if (!context.loading) {
      diagnostics.push_back(
          {script_warning(argument_rule, in_quotes(pair.key) + " can be set only while the map loads")});
    }
  }
  return diagnostics;
}

ActionResult set(const ActionCall& call) {
  Level& level = call.level;
  const Entity self = call.self;
  const std::vector<KeyValue> pairs = pairs_of(call.action);
  const MapKeys keys = as_keys(level, pairs);
  const std::optional<std::string> new_class = keys.find("classname");
  const bool changes_class = new_class && !equal_ignoring_case(*new_class, level.classname(self));

  std::vector<KeyValue> common;
  for (const KeyValue& pair : pairs) {
    const std::string key = lowercase(pair.key);
    const bool is_for_map = script_globals(level).loading && std::ranges::count(command_map_keys, key) != 0;
    if (is_script_key(level, key) || is_for_map) common.push_back({key, pair.value});
  }
  const bool is_resting_origin_known = level.find_net(self) != nullptr && record_of(level, self).map_index >= 0;
  if (!is_resting_origin_known) level.net(self).origin = level.shared(self).origin;
  remember_keys(level, self, common);
  read_part_keys(level, self, as_keys(level, common));
  set_own_keys(level, self, as_keys(level, common));

  level.set_origin(self, level.net(self).origin);
  if (level.shared(self).link.linked) level.link(self);
  if (changes_class) change_class(level, self, keys);
  return ActionResult::finishes;
}

std::vector<EditionDiagnostic> check_delete(const ScriptAction& action, const ActionContext& context) {
  if (action.words.empty()) return {{script_fatal(argument_rule, "it needs at least one key")}};
  std::vector<EditionDiagnostic> diagnostics;
  for (const KeyValue& pair : pairs_of(action)) {
    if (!is_script_key(context.level, pair.key)) diagnostics.push_back({uncommon_key(pair.key, true)});
  }
  return diagnostics;
}

ActionResult delete_matches(const ActionCall& call) {
  Level& level = call.level;
  std::vector<KeyValue> pairs = pairs_of(call.action);
  for (KeyValue& pair : pairs) pair.key = lowercase(pair.key);
  std::vector<Entity> matches = level.entities();
  std::erase_if(matches, [&](Entity entity) {
    const auto fits = [&](const KeyValue& pair) { return has_key(level, entity, pair.key, pair.value); };
    return entity.slot < max_clients || !std::ranges::all_of(pairs, fits);
  });
  if (matches.empty()) call.report(script_warning("script-no-match", "no entity has all of these keys"));
  std::ranges::reverse(matches);
  for (const Entity match : matches) level.free(match);
  return ActionResult::finishes;
}

}  // namespace

std::vector<ActionDefinition> key_actions() {
  return {
      {.name = "create",
       .parameters = {arg::pairs()},
       .run = create,
       .help = "Makes an entity as if it came next in the map. It works only while the map loads: from a `spawn` "
               "handler, before anything that waits.",
       .plain_game = "refuses it",
       .check = check_create},
      {.name = "set",
       .parameters = {arg::pairs()},
       .run = set,
       .help = "Writes keys that every class has, and puts the running entity at its resting origin. With another "
               "`classname` the entity is set up anew, which 2.60 allows after loading only for a class with no keys "
               "of its own.",
       .plain_game = "refuses the keys that ETPro adds to it",
       .check = check_set},
      {.name = "delete",
       .parameters = {arg::pairs()},
       .run = delete_matches,
       .help = "Frees each entity that has all of these values. While the map loads it sees only earlier entities.",
       .plain_game = "refuses it",
       .check = check_delete},
  };
}

}  // namespace gentity::et
