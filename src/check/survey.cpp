#include "check/survey.hpp"

#include "check/words.hpp"
#include "content/limits.hpp"
#include "core/text.hpp"
#include "et/script/runner.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"

namespace gentity::check {
namespace {

Map with_mended_script(const Map& map, const Mended& mended) {
  // Mending can take a script of the greatest size over the limit; such a one is read as it is.
  if (mended.slips.empty() || mended.text.size() > limits::script_bytes) return map;
  return map.with_script(mended.text, map.data().script->file().name);
}

int brush_model_of(const MapKeys& keys, const World& world) {
  const std::string model = keys.text("model");
  const int number = model.starts_with('*') ? leading_int(model.substr(1)) : 0;
  return number > 0 && number < world.model_count() ? number : 0;
}

/// To these a target is a place, which they never use.
bool only_aims(const Thing& thing) {
  return thing.classname.starts_with("shooter_") ||
         thing.is({"trigger_push", "target_push", "trigger_teleport", "target_teleporter", "target_laser", "light",
                   "misc_portal_surface", "misc_portal_camera", "info_player_intermission", "info_limbo_camera"});
}

std::vector<KeyMention> mentions_of(const Thing& thing, const MapKeys& keys, GameKind game) {
  std::vector<KeyMention> mentions;
  const auto add = [&](const char* key) {
    if (std::string name = keys.text(key); !name.empty()) mentions.push_back({key, std::move(name)});
  };
  add("target");
  if (game != GameKind::et) return mentions;
  add("damageparent");
  if (thing.is({"script_mover"})) add("tagent");
  if (thing.is({"misc_beam"})) add("message");
  if (thing.is({"info_train_spline_main"}))
    std::ranges::for_each(std::array{"control", "control2", "control3", "control4"}, add);
  if (thing.is({"func_constructible"})) {
    for (const char* key : {"constages", "desstages"}) {
      const std::string list = keys.text(key);
      for (const std::string_view name : split(list, ";")) mentions.push_back({key, std::string(name)});
    }
  }
  return mentions;
}

}  // namespace

bool Thing::is(std::initializer_list<std::string_view> classnames) const { return is_one_of(classname, classnames); }

int Thing::line_of(std::string_view key) const {
  for (const std::string_view wanted : {key, std::string_view("classname")}) {
    for (std::size_t i = source->pair_lines.size(); i-- > 0;) {
      if (equal_ignoring_case(source->pairs[i].key, wanted)) return source->pair_lines[i];
    }
  }
  return source->pair_lines.empty() ? source->line : source->pair_lines.front();
}

Survey::Survey(const Map& given, Scope given_scope, const LevelOptions& options)
    : scope(given_scope),
      written(given),
      mended(mend_braces(given.game() == GameKind::et ? std::string_view(given.data().script->file().bytes) : "")),
      map(with_mended_script(given, mended)),
      script(et::script_of(map)),
      catalogue(catalogue_of(given.game(), options)),
      blank(blank_level(given.game(), options)),
      bearers_(script.blocks.size()),
      used_(script.blocks.size()) {
  if (has_map()) {
    for (const MapEntity& source : map.data().entities()) add_thing(source, false);
  } else {
    for (const auto& [name, block] : script.first_of_name) use_block(block);
    std::ranges::sort(blocks_to_read_);
  }
  // A block may create an entity that has another, which adds to the list.
  for (std::size_t done = 0; done < blocks_to_read_.size();) read_block(blocks_to_read_[done++]);
  note_renamings();
  note_mentions();
}

void Survey::add_thing(const MapEntity& source, bool created) {
  Thing& thing = things.emplace_back(Thing{.number = things.size(), .source = &source, .created = created});
  const MapKeys own = keys(thing);
  const bool is_world = thing.number == 0 && !created;
  thing.classname = is_world ? "worldspawn" : own.text("classname");
  thing.entry = is_world || thing.classname != "worldspawn" ? catalogue.find(thing.classname) : nullptr;
  thing.targetname = own.text("targetname");
  thing.target = own.text("target");
  thing.spawnflags = own.integer("spawnflags");
  const World& world = map.data().world();
  thing.brush_model = brush_model_of(own, world);
  thing.position =
      own.vector("origin") + (thing.brush_model != 0 ? center(world.model_bounds(thing.brush_model)) : Vec3{});
  thing.left_out = !is_world && own.integer(is_et() ? "notteam" : "notq3a") != 0;
  if (is_et() && !is_world)
    thing.scriptname = thing.is({"script_multiplayer"}) ? "game_manager" : own.text("scriptname");
  if (thing.left_out) return;

  thing.mentions = mentions_of(thing, own, map.game());
  const auto list = [&](Index& index, std::string_view name) {
    if (!name.empty()) index[lowercase(name)].push_back(&thing);
  };
  if (thing.entry != nullptr) list(by_classname_, thing.classname);
  list(by_targetname_, thing.targetname);
  list(by_scriptname_, thing.scriptname);
  if (!is_et() || is_world) return;
  for (const char* key : {"message", "popup", "book", "shortname"}) list(by_message_, own.text(key));
  if (thing.is({"team_WOLF_objective"})) list(by_message_, own.text("description"));
  if (!thing.scriptname.empty()) thing.block = script.find_block(thing.scriptname);
  if (thing.block) {
    bearers_[*thing.block].push_back(&thing);
    use_block(*thing.block);
  }
}

void Survey::use_block(std::size_t block) {
  if (used_[block]) return;
  used_[block] = true;
  blocks_to_read_.push_back(block);
}

void Survey::read_block(std::size_t block) {
  for (const et::Handler& handler : script.blocks[block].handlers) {
    Routine& routine = routines.emplace_back(Routine{block, &handler});
    for (const et::Action& action : handler.actions) {
      routine.readings.push_back(read_action(action));
      if (action.form().name == "create") add_thing(created_.emplace_back(pairs_of(action)), true);
    }
  }
}

/// An entity counts as having every name that `set` ever gives it.
void Survey::note_renamings() {
  std::set<std::tuple<std::size_t, std::string, std::string>> seen;
  for (const Routine& routine : routines) {
    for (const et::Action& action : routine.handler->actions) {
      if (action.form().name != "set") continue;
      for (const KeyValue& pair : pairs_of(action).pairs) {
        const std::string key = lowercase(pair.key);
        const std::string name = lowercase(pair.value);
        if (key == "target") mentioned_.insert(*fired_.insert(name).first);
        if (!is_one_of(key, {"targetname", "scriptname"}) || !seen.emplace(routine.block, key, name).second) continue;
        Things& list = (key == "targetname" ? by_targetname_ : by_scriptname_)[name];
        list.insert(list.end(), bearers(routine.block).begin(), bearers(routine.block).end());
      }
    }
  }
}

void Survey::note_mentions() {
  for (Thing& thing : things) {
    // A mod does not say which of its keys name entities, so any that does is taken to be meant so.
    for (const KeyDescription& key : thing.from_mod() ? thing.entry->keys : std::vector<KeyDescription>()) {
      const std::string value = keys(thing).text(key.name);
      if (key.kind != KeyDescription::Kind::text || key.name == "target" || named(value).empty()) continue;
      thing.mentions.push_back({key.name, value});
      fired_.insert(lowercase(value));
    }
    for (const KeyMention& mention : thing.mentions) mentioned_.insert(lowercase(mention.name));
    // A script trigger's target is often its own name, which never sets it off.
    if (!thing.target.empty() && !thing.left_out && !only_aims(thing) &&
        !equal_ignoring_case(thing.target, thing.targetname)) {
      fired_.insert(lowercase(thing.target));
    }
  }
  for (const Routine& routine : routines) {
    for (const Reading& reading : routine.readings) {
      for (const Mention& mention : reading.mentions) {
        if (mention.triggers() || mention.sought == Sought::spawn_area) continue;
        mentioned_.insert(lowercase(mention.name));
        if (mention.sought == Sought::usable) fired_.insert(lowercase(mention.name));
      }
    }
  }
  for (const Thing& thing : things) {
    const Things& namesakes = named(thing.targetname);
    if (!namesakes.empty() && namesakes.front() == &thing && !is_mentioned(thing.targetname)) {
      unmentioned_.names.push_back(thing.targetname);
    }
  }
}

bool Survey::is_compiled() const { return !map.data().content().geometry.tree.nodes.empty(); }

const std::string& Survey::entity_file() const { return map.data().content().entity_file; }

MapKeys Survey::keys(const Thing& thing) const { return {thing.source->pairs, rules_of(blank).figures.keys}; }

const Things& Survey::look_up(const Index& index, std::string_view name) const {
  const auto found = index.find(lowercase(name));
  return found != index.end() ? found->second : nothing_;
}

const Things& Survey::found_by(const Mention& mention) const {
  if (mention.sought == Sought::script) return script_named(mention.name);
  if (mention.triggers()) return nothing_;
  if (mention.sought == Sought::spawn_area) return with_message(mention.name);
  const Things& targets = named(mention.name);
  return targets.empty() && mention.sought == Sought::leader ? script_named(mention.name) : targets;
}

bool Survey::is_mentioned(std::string_view targetname) const { return mentioned_.contains(lowercase(targetname)); }

bool Survey::is_fired(const Thing& thing) const {
  return !thing.targetname.empty() && fired_.contains(lowercase(thing.targetname));
}

std::string Survey::suggest_targetname(std::string_view word) const {
  // The editor's own names, t1, t2 and so on, all look alike.
  return word.starts_with('t') && is_number(word.substr(1)) ? std::string() : suggest(word, unmentioned_);
}

std::optional<std::string> Survey::mistyped(std::string_view word, const std::set<std::string>& names) const {
  // One comparison here costs far less than one for a suggestion.
  if (!spend(names.size() / 16 + 1)) return std::nullopt;
  const std::string lower = lowercase(word);
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_typo_of(lower, name); });
  return found != names.end() ? std::optional(*found) : std::nullopt;
}

bool Survey::spend(std::size_t comparisons) const {
  if (comparisons > comparisons_left_) return false;
  comparisons_left_ -= comparisons;
  return true;
}

std::string Survey::suggest(std::string_view word, std::span<const std::string> candidates) const {
  return spend(candidates.size()) ? did_you_mean(word, candidates) : std::string();
}

std::string Survey::suggest(std::string_view word, const Candidates& candidates) const {
  const auto [known, is_new] = candidates.hints.try_emplace(std::string(word));
  if (is_new) known->second = suggest(word, candidates.names);
  return known->second;
}

MapEntity pairs_of(const et::Action& action) {
  MapEntity entity{.line = action.line};
  for (std::size_t i = 0; i + 1 < action.words.size(); i += 2) {
    entity.pairs.push_back({action.words[i], action.words[i + 1]});
    entity.pair_lines.push_back(action.pair_lines.at(i / 2));
  }
  return entity;
}

std::vector<std::string> trigger_names(const et::Block& block) {
  // More than the game allows a block.
  constexpr std::size_t most = 256;
  std::vector<std::string> names;
  for (const et::Handler& handler : block.handlers | std::views::take(most)) {
    if (handler.event == et::ScriptEvent::trigger) names.push_back(handler.parameter);
  }
  return names;
}

std::string header_of(const et::Handler& handler) {
  return std::string(to_string(handler.event)) + (handler.parameter.empty() ? "" : " ") + handler.parameter;
}

}  // namespace gentity::check
