#include "tools/check/analysis/map_index.hpp"

#include "engine/content/limits.hpp"
#include "engine/core/numbers.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// W:ET stores all of these keys in an entity's message field.
constexpr std::array message_keys{"message", "popup", "book", "shortname"};

bool is_message_key(std::string_view key) { return std::ranges::find(message_keys, key) != message_keys.end(); }

Map with_repaired_script(const Map& map, const RepairedScript& repaired) {
  // The repair can push a script over the size limit. The original text is then checked instead.
  if (!repaired.found_faults() || repaired.text.size() > limits::script_bytes) return map;
  return map.with_script(repaired.text, map.data().script->file().name);
}

int brush_model_of(const MapKeys& keys, const CollisionWorld& world) {
  const std::string model = keys.text("model");
  const int number = model.starts_with('*') ? leading_int(model.substr(1)) : 0;
  return number > 0 && number < world.model_count() ? number : 0;
}

/// Whether the class uses its target only as a position, and never fires it.
bool only_aims(const MapEntityInfo& entity) {
  return entity.classname.starts_with("shooter_") ||
         entity.is({"trigger_push", "target_push", "trigger_teleport", "target_teleporter", "target_laser", "light",
                    "misc_portal_surface", "misc_portal_camera", "info_player_intermission", "info_limbo_camera"});
}

/// Whether the W:ET class accepts a `target` but never fires it.
bool never_fires(const MapEntityInfo& entity) {
  return entity.is({"props_footlocker"}) || (entity.is({"func_static"}) && entity.has_flag("paineffect"));
}

std::vector<KeyReference> key_references_of(const MapEntityInfo& entity, const MapKeys& keys, GameKind game) {
  std::vector<KeyReference> references;
  const auto add = [&](const char* key) {
    if (std::string name = keys.text(key); !name.empty()) references.push_back({key, std::move(name)});
  };
  add("target");
  if (game != GameKind::et) return references;
  add("damageparent");
  if (entity.is({"script_mover"})) add("tagent");
  if (entity.is({"misc_beam"})) add("message");
  if (entity.is({"info_train_spline_main"}))
    std::ranges::for_each(std::array{"control", "control2", "control3", "control4"}, add);
  if (entity.is({"func_constructible"})) {
    for (const char* key : {"constages", "desstages"}) {
      const std::string list = keys.text(key);
      for (const std::string_view name : split(list, ";")) references.push_back({key, std::string(name)});
    }
  }
  return references;
}

}  // namespace

bool MapEntityInfo::is(std::initializer_list<std::string_view> classnames) const {
  return is_one_of(classname, classnames);
}

bool MapEntityInfo::has_flag(std::string_view name) const {
  const auto is_set = [&](const Spawnflag& flag) { return flag.name == name && has_flag(flag.bit); };
  return class_info != nullptr && std::ranges::any_of(class_info->spawnflags, is_set);
}

int MapEntityInfo::line_of(std::string_view key) const {
  for (const std::string_view wanted : {key, std::string_view("classname")}) {
    for (std::size_t i = source->pair_lines.size(); i-- > 0;) {
      if (equal_ignoring_case(source->pairs[i].key, wanted)) return source->pair_lines[i];
    }
  }
  return source->pair_lines.empty() ? source->line : source->pair_lines.front();
}

MapIndex::MapIndex(const Map& given, Scope given_scope, const LevelOptions& options)
    : scope(given_scope),
      written(given),
      repaired(repair_braces(given.game() == GameKind::et ? std::string_view(given.data().script->file().bytes) : "",
                             given.edition())),
      map(with_repaired_script(given, repaired)),
      script(et::script_of(map)),
      catalog(class_catalog(given.game(), given.edition(), options)),
      blank(blank_level(given.game(), given.edition(), options)),
      entities_by_block_(script.blocks.size()),
      used_(script.blocks.size()) {
  if (has_map()) {
    for (const MapEntity& source : map.data().entities()) add_entity(source, false);
  } else {
    for (const auto& [name, block] : script.first_of_name) use_block(block);
    std::ranges::sort(blocks_to_read_);
  }
  // The list grows during the loop: a block may create an entity that has another block.
  for (std::size_t done = 0; done < blocks_to_read_.size();) read_block(blocks_to_read_[done++]);
  index_set_keys();
  index_references();
}

void MapIndex::add_entity(const MapEntity& source, bool created) {
  MapEntityInfo& entity =
      entities.emplace_back(MapEntityInfo{.number = entities.size(), .source = &source, .created = created});
  const MapKeys own = keys(entity);
  const bool is_world = entity.number == 0 && !created;
  entity.classname = is_world ? "worldspawn" : own.text("classname");
  entity.class_info = is_world || entity.classname != "worldspawn" ? catalog.find(entity.classname) : nullptr;
  entity.targetname = own.text("targetname");
  entity.target = own.text("target");
  entity.spawnflags = own.integer("spawnflags");
  const CollisionWorld& world = map.data().world();
  entity.brush_model = brush_model_of(own, world);
  entity.position =
      own.vector("origin") + (entity.brush_model != 0 ? center(world.model_bounds(entity.brush_model)) : Vec3{});
  entity.excluded = !is_world && own.integer(is_et() ? "notteam" : "notq3a") != 0;
  if (is_et() && !is_world)
    entity.scriptname = entity.is({"script_multiplayer"}) ? "game_manager" : own.text("scriptname");
  if (entity.excluded) return;

  entity.references = key_references_of(entity, own, map.game());
  const auto list = [&](NameTable& index, std::string_view name) {
    if (!name.empty()) index[lowercase(name)].push_back(&entity);
  };
  if (entity.class_info != nullptr) list(by_classname_, entity.classname);
  list(by_targetname_, entity.targetname);
  list(by_scriptname_, entity.scriptname);
  if (!is_et() || is_world) return;
  for (const char* key : message_keys) list(by_message_, own.text(key));
  if (entity.is({"team_WOLF_objective"})) list(by_message_, own.text("description"));
  if (!entity.scriptname.empty()) entity.block = script.find_block(entity.scriptname);
  if (entity.block) {
    entities_by_block_[*entity.block].push_back(&entity);
    use_block(*entity.block);
  }
}

void MapIndex::use_block(std::size_t block) {
  if (used_[block]) return;
  used_[block] = true;
  blocks_to_read_.push_back(block);
}

void MapIndex::read_block(std::size_t block) {
  for (const et::ScriptHandler& handler : script.blocks[block].handlers) {
    HandlerInfo& info = handlers.emplace_back(HandlerInfo{block, &handler});
    for (const et::ScriptAction& action : handler.actions) {
      info.summaries.push_back(summarize_action(action, map.edition()));
      if (action.definition().name == "create") add_entity(created_.emplace_back(as_map_entity(action)), true);
    }
  }
}

/// Records the keys that `set` gives. An entity is indexed under every name that it can ever get.
void MapIndex::index_set_keys() {
  std::set<std::tuple<std::size_t, std::string, std::string>> seen;
  for (const HandlerInfo& handler : handlers) {
    for (const et::ScriptAction& action : handler.source->actions) {
      if (action.definition().name != "set") continue;
      const MapEntity given = as_map_entity(action);
      for (std::size_t i = 0; i < given.pairs.size(); ++i) {
        const std::string key = lowercase(given.pairs[i].key);
        const std::string name = lowercase(given.pairs[i].value);
        keys_set_[handler.block].push_back({key, given.pairs[i].value, given.pair_lines[i]});
        if (key == "target") referenced_.insert(*fired_.insert(name).first);
        const bool is_name = is_one_of(key, {"targetname", "scriptname"});
        if ((!is_name && !is_message_key(key)) || !seen.emplace(handler.block, key, name).second) continue;
        NameTable& names = key == "targetname" ? by_targetname_ : by_scriptname_;
        MapEntityList& list = (is_name ? names : by_message_)[name];
        list.insert(list.end(), entities_with_block(handler.block).begin(), entities_with_block(handler.block).end());
      }
    }
  }
}

void MapIndex::index_references() {
  for (MapEntityInfo& entity : entities) {
    // A mod does not declare which keys name entities, so any value that matches a targetname counts as a reference.
    for (const KeyDescription& key : entity.from_mod() ? entity.class_info->keys : std::vector<KeyDescription>()) {
      const std::string value = keys(entity).text(key.name);
      if (key.kind != KeyDescription::Kind::text || key.name == "target" || named(value).empty()) continue;
      entity.references.push_back({key.name, value});
      fired_.insert(lowercase(value));
    }
    for (const KeyReference& reference : entity.references) referenced_.insert(lowercase(reference.name));
    // A `target_script_trigger` often has its own name as its target, which does not fire it.
    if (!entity.target.empty() && !entity.excluded && !only_aims(entity) && !(is_et() && never_fires(entity)) &&
        !equal_ignoring_case(entity.target, entity.targetname)) {
      fired_.insert(lowercase(entity.target));
    }
  }
  for (const HandlerInfo& handler : handlers) {
    for (const ActionSummary& summary : handler.summaries) {
      for (const NameReference& reference : summary.references) {
        if (reference.triggers() || reference.kind == ReferenceKind::spawn_area) continue;
        referenced_.insert(lowercase(reference.name));
        if (reference.kind == ReferenceKind::usable) fired_.insert(lowercase(reference.name));
      }
    }
  }
  for (const MapEntityInfo& entity : entities) {
    const MapEntityList& namesakes = named(entity.targetname);
    if (!namesakes.empty() && namesakes.front() == &entity && !is_referenced(entity.targetname)) {
      unreferenced_.names.push_back(entity.targetname);
    }
  }
}

bool MapIndex::is_compiled() const { return !map.data().content().geometry.tree.nodes.empty(); }

const std::string& MapIndex::entity_file() const { return map.data().content().entity_file; }

MapKeys MapIndex::keys(const MapEntityInfo& entity) const {
  return {entity.source->pairs, rules_of(blank).constants.keys};
}

const MapEntityList& MapIndex::look_up(const NameTable& index, std::string_view name) const {
  const auto found = index.find(lowercase(name));
  return found != index.end() ? found->second : no_entities_;
}

const MapEntityList& MapIndex::found_by(const NameReference& reference) const {
  if (reference.kind == ReferenceKind::script) return script_named(reference.name);
  if (reference.triggers()) return no_entities_;
  if (reference.kind == ReferenceKind::spawn_area) return with_message(reference.name);
  const MapEntityList& targets = named(reference.name);
  return targets.empty() && reference.kind == ReferenceKind::leader ? script_named(reference.name) : targets;
}

bool MapIndex::is_referenced(std::string_view targetname) const { return referenced_.contains(lowercase(targetname)); }

std::span<const ScriptSetKey> MapIndex::keys_set_on(const MapEntityInfo& entity) const {
  const auto found = entity.block ? keys_set_.find(*entity.block) : keys_set_.end();
  return found != keys_set_.end() ? found->second : std::span<const ScriptSetKey>();
}

bool MapIndex::is_given_message(const MapEntityInfo& entity) const {
  return std::ranges::any_of(keys_set_on(entity), is_message_key, &ScriptSetKey::key);
}

bool MapIndex::is_fired(const MapEntityInfo& entity) const {
  return !entity.targetname.empty() && fired_.contains(lowercase(entity.targetname));
}

std::string MapIndex::suggest_targetname(std::string_view word) const {
  // Names that the editor generates (t1, t2 and so on) all look alike, so a suggestion would mislead.
  return word.starts_with('t') && is_number(word.substr(1)) ? std::string() : suggest(word, unreferenced_);
}

std::optional<std::string> MapIndex::find_typo(std::string_view word, const std::set<std::string>& names) const {
  // `is_typo_of` is far cheaper than a comparison in `did_you_mean`, so it takes less of the budget.
  if (!spend_comparisons(names.size() / 16 + 1)) return std::nullopt;
  const std::string lower = lowercase(word);
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_typo_of(lower, name); });
  return found != names.end() ? std::optional(*found) : std::nullopt;
}

bool MapIndex::spend_comparisons(std::size_t comparisons) const {
  if (comparisons > comparisons_left_) return false;
  comparisons_left_ -= comparisons;
  return true;
}

std::string MapIndex::suggest(std::string_view word, std::span<const std::string> candidates) const {
  return spend_comparisons(candidates.size()) ? did_you_mean(word, candidates) : std::string();
}

std::string MapIndex::suggest(std::string_view word, const SuggestionList& candidates) const {
  const auto [known, is_new] = candidates.hints.try_emplace(std::string(word));
  if (is_new) known->second = suggest(word, candidates.names);
  return known->second;
}

MapEntity as_map_entity(const et::ScriptAction& action) {
  MapEntity entity{.line = action.line};
  for (std::size_t i = 0; i + 1 < action.words.size(); i += 2) {
    entity.pairs.push_back({action.words[i], action.words[i + 1]});
    entity.pair_lines.push_back(action.pair_lines.at(i / 2));
  }
  return entity;
}

std::vector<std::string> trigger_names(const et::ScriptBlock& block) {
  // Bounds the work on a huge block. The game allows fewer handlers than this.
  constexpr std::size_t most = 256;
  std::vector<std::string> names;
  for (const et::ScriptHandler& handler : block.handlers | std::views::take(most)) {
    if (handler.event == et::ScriptEvent::trigger) names.push_back(handler.parameter);
  }
  return names;
}

std::string header_of(const et::ScriptHandler& handler) {
  return std::string(to_string(handler.event)) + (handler.parameter.empty() ? "" : " ") + handler.parameter;
}

}  // namespace gentity::check
