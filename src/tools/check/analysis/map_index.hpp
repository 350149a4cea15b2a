// An index of a map and its script as written: the entities, the handlers, and who has and refers to each name.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/content/map_entity.hpp"
#include "engine/level/map_keys.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/analysis/brace_repair.hpp"
#include "tools/check/reference/class_catalog.hpp"

namespace gentity::check {

using et::AccumulatorUse;
using et::ActionSummary;
using et::Blocking;
using et::NameReference;
using et::ReferenceKind;

/// A key whose value is, or lists, the name of another entity.
struct KeyReference {
  std::string key;
  std::string name;
};

/// An entity of the map, or one that the script creates. It need not survive being spawned.
struct MapEntityInfo {
  std::size_t number = 0;  ///< Index into `MapIndex::entities`.
  const MapEntity* source = nullptr;
  bool created = false;
  bool excluded = false;                  ///< A key excludes it from every game type.
  const ClassInfo* class_info = nullptr;  ///< Null if its class is unknown.
  std::string classname;
  std::string targetname;
  std::string target;
  std::string scriptname;
  std::uint32_t spawnflags = 0;
  int brush_model = 0;  ///< 0 if it has no brushes.
  Vec3 position;
  std::optional<std::size_t> block;
  std::vector<KeyReference> references;

  [[nodiscard]] std::optional<int> index() const { return created ? std::nullopt : std::optional(source->index); }
  /// Whether the entity's classname is one of these.
  [[nodiscard]] bool is(std::initializer_list<std::string_view> classnames) const;
  [[nodiscard]] bool has_flag(std::uint32_t bits) const { return (spawnflags & bits) != 0; }
  /// Whether the spawnflag that the class declares under this name is set.
  [[nodiscard]] bool has_flag(std::string_view name) const;
  [[nodiscard]] bool from_mod() const { return class_info != nullptr && class_info->from_mod; }
  /// The line of the key, in any letter case, or else of the classname. 0 if the source has no lines.
  [[nodiscard]] int line_of(std::string_view key) const;
};

/// A key that a script's `set` gives.
struct ScriptSetKey {
  std::string key;  ///< In lower case.
  std::string value;
  int line = 0;
};

/// A handler of a block that some entity has.
struct HandlerInfo {
  std::size_t block = 0;
  const et::ScriptHandler* source = nullptr;
  std::vector<ActionSummary> summaries;  ///< One for each action.

  [[nodiscard]] const et::ScriptAction& action(std::size_t index) const { return source->actions[index]; }
};

using MapEntityList = std::vector<const MapEntityInfo*>;

/// Names to suggest for a misspelt one. Answers are cached, since a wrong name is usually repeated.
struct SuggestionList {
  std::vector<std::string> names;
  mutable std::map<std::string, std::string> hints;  ///< Keyed by the wrong name.
};

/// All lookups by name ignore letter case.
class MapIndex {
 public:
  enum class Scope : std::uint8_t { map_and_script, script_alone };

  /// Throws `InputError` for a mod that does not load.
  MapIndex(const Map& given, Scope given_scope, const LevelOptions& options);
  MapIndex(const MapIndex&) = delete;
  MapIndex& operator=(const MapIndex&) = delete;

  const Scope scope;
  const Map written;  ///< With the original script.
  const RepairedScript repaired;
  const Map map;  ///< With the repaired script.
  const et::Script& script;
  const ClassCatalog catalog;
  const Level blank;  ///< An empty level, which gives access to the game's rules.

  std::deque<MapEntityInfo> entities;  ///< The map's entities in order, then the created ones.
  std::vector<HandlerInfo> handlers;

  [[nodiscard]] bool has_map() const { return scope == Scope::map_and_script; }
  [[nodiscard]] bool is_et() const { return map.game() == GameKind::et; }
  /// Whether the map is a `.bsp`. A source has no visibility data, and still has the lights that compiling removes.
  [[nodiscard]] bool is_compiled() const;
  [[nodiscard]] const std::string& entity_file() const;
  [[nodiscard]] MapKeys keys(const MapEntityInfo& entity) const;

  [[nodiscard]] const MapEntityList& named(std::string_view targetname) const {
    return look_up(by_targetname_, targetname);
  }
  [[nodiscard]] const MapEntityList& script_named(std::string_view name) const { return look_up(by_scriptname_, name); }
  [[nodiscard]] const MapEntityList& of_class(std::string_view classname) const {
    return look_up(by_classname_, classname);
  }
  /// The entities whose message or description is this text, which is how `setautospawn` finds them.
  [[nodiscard]] const MapEntityList& with_message(std::string_view text) const { return look_up(by_message_, text); }
  /// The entities that an action's reference finds, of any class. Empty for `trigger self` and `trigger global`.
  [[nodiscard]] const MapEntityList& found_by(const NameReference& reference) const;

  [[nodiscard]] const MapEntityList& entities_with_block(std::size_t block) const { return entities_by_block_[block]; }
  /// Whether some entity has the block. Without a map, the first block of each name counts as used.
  [[nodiscard]] bool is_used(std::size_t block) const { return used_[block]; }
  /// Whether a key or an action refers to this targetname.
  [[nodiscard]] bool is_referenced(std::string_view targetname) const;
  /// The keys that any `set` in the entity's block gives it.
  [[nodiscard]] std::span<const ScriptSetKey> keys_set_on(const MapEntityInfo& entity) const;
  /// Whether the entity's block sets its message, which players see as its name.
  [[nodiscard]] bool is_given_message(const MapEntityInfo& entity) const;
  /// Whether another entity targets this one, or a script alerts it.
  [[nodiscard]] bool is_fired(const MapEntityInfo& entity) const;

  /// Like `did_you_mean`, but returns nothing once a budget of comparisons is spent, so that a huge map stays fast.
  [[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string> candidates) const;
  [[nodiscard]] std::string suggest(std::string_view word, const SuggestionList& candidates) const;
  /// Suggests only targetnames that nothing refers to, since a misspelt reference leaves the right name unused.
  [[nodiscard]] std::string suggest_targetname(std::string_view word) const;
  /// The first of `names`, which are in lower case, that is one typo away from `word`.
  [[nodiscard]] std::optional<std::string> find_typo(std::string_view word, const std::set<std::string>& names) const;
  [[nodiscard]] const std::set<std::string>& referenced_names() const { return referenced_; }

 private:
  using NameTable = std::unordered_map<std::string, MapEntityList>;

  [[nodiscard]] const MapEntityList& look_up(const NameTable& index, std::string_view name) const;
  [[nodiscard]] bool spend_comparisons(std::size_t comparisons) const;
  void add_entity(const MapEntity& source, bool created);
  void use_block(std::size_t block);
  void read_block(std::size_t block);
  void index_set_keys();
  void index_references();

  std::deque<MapEntity> created_;
  NameTable by_targetname_;
  NameTable by_scriptname_;
  NameTable by_classname_;
  NameTable by_message_;
  const MapEntityList no_entities_;
  std::vector<MapEntityList> entities_by_block_;
  std::vector<bool> used_;
  std::map<std::size_t, std::vector<ScriptSetKey>> keys_set_;  ///< By block.
  std::vector<std::size_t> blocks_to_read_;
  std::set<std::string> referenced_;
  std::set<std::string> fired_;
  SuggestionList unreferenced_;
  mutable std::size_t comparisons_left_ = 500'000;
};

/// The key list of a `create` or `set` action, with the line of each key.
MapEntity as_map_entity(const et::ScriptAction& action);

/// The names that the block's `trigger` handlers answer to.
std::vector<std::string> trigger_names(const et::ScriptBlock& block);

/// A handler's event and parameter, such as "trigger open".
std::string header_of(const et::ScriptHandler& handler);

}  // namespace gentity::check
