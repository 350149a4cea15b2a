// A map and its script as they are written: the entities, the handlers, and who bears and mentions each name.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "check/arguments.hpp"
#include "check/braces.hpp"
#include "check/catalogue.hpp"
#include "content/map_entity.hpp"
#include "game/map_keys.hpp"

namespace gentity::check {

/// A key whose value is, or lists, the name of another entity.
struct KeyMention {
  std::string key;
  std::string name;
};

/// An entity of the map, or one that the script creates. It need not survive being spawned.
struct Thing {
  std::size_t number = 0;  ///< In `Survey::things`.
  const MapEntity* source = nullptr;
  bool created = false;
  bool left_out = false;              ///< A key keeps it out of every game.
  const ClassEntry* entry = nullptr;  ///< Null if its class is unknown.
  std::string classname;
  std::string targetname;
  std::string target;
  std::string scriptname;
  std::uint32_t spawnflags = 0;
  int brush_model = 0;  ///< 0 if it has no brushes.
  Vec3 position;
  std::optional<std::size_t> block;
  std::vector<KeyMention> mentions;

  [[nodiscard]] std::optional<int> index() const { return created ? std::nullopt : std::optional(source->index); }
  /// Whether it is of one of these classes.
  [[nodiscard]] bool is(std::initializer_list<std::string_view> classnames) const;
  [[nodiscard]] bool has_flag(std::uint32_t bits) const { return (spawnflags & bits) != 0; }
  [[nodiscard]] bool from_mod() const { return entry != nullptr && entry->from_mod; }
  /// The line of a key in any letter case, or else of the classname. 0 if it has none.
  [[nodiscard]] int line_of(std::string_view key) const;
};

/// A handler of a block that some entity has.
struct Routine {
  std::size_t block = 0;
  const et::Handler* handler = nullptr;
  std::vector<Reading> readings;  ///< One for each action.

  [[nodiscard]] const et::Action& action(std::size_t index) const { return handler->actions[index]; }
};

using Things = std::vector<const Thing*>;

/// Names that many findings suggest from. It remembers each answer, since a wrong name is usually repeated.
struct Candidates {
  std::vector<std::string> names;
  mutable std::map<std::string, std::string> hints;  ///< By the wrong name.
};

/// Names are looked up in any letter case.
class Survey {
 public:
  enum class Scope : std::uint8_t { map_and_script, script_alone };

  /// Throws `InputError` for a mod that does not load.
  Survey(const Map& given, Scope given_scope, const LevelOptions& options);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  const Scope scope;
  const Map written;  ///< As it was given.
  const Mended mended;
  const Map map;  ///< With the mended script.
  const et::Script& script;
  const Catalogue catalogue;
  const Level blank;  ///< For asking the game's rules about keys.

  std::deque<Thing> things;  ///< Those of the map come first, in its order.
  std::vector<Routine> routines;

  [[nodiscard]] bool has_map() const { return scope == Scope::map_and_script; }
  [[nodiscard]] bool is_et() const { return map.game() == GameKind::et; }
  /// A source has no visibility data, and still has the lights that the compiler takes out.
  [[nodiscard]] bool is_compiled() const;
  [[nodiscard]] const std::string& entity_file() const;
  [[nodiscard]] MapKeys keys(const Thing& thing) const;

  [[nodiscard]] const Things& named(std::string_view targetname) const { return look_up(by_targetname_, targetname); }
  [[nodiscard]] const Things& script_named(std::string_view name) const { return look_up(by_scriptname_, name); }
  [[nodiscard]] const Things& of_class(std::string_view classname) const { return look_up(by_classname_, classname); }
  /// Those that `setautospawn` compares this text with.
  [[nodiscard]] const Things& with_message(std::string_view text) const { return look_up(by_message_, text); }
  /// What an action's name finds, whatever its class. Nothing for the running entity and for everyone.
  [[nodiscard]] const Things& found_by(const Mention& mention) const;

  [[nodiscard]] const Things& bearers(std::size_t block) const { return bearers_[block]; }
  /// Without a map, every block is, except a second of one name.
  [[nodiscard]] bool is_used(std::size_t block) const { return used_[block]; }
  /// Whether a key or an action refers to this targetname.
  [[nodiscard]] bool is_mentioned(std::string_view targetname) const;
  /// Whether something fires or alerts it.
  [[nodiscard]] bool is_fired(const Thing& thing) const;

  /// As `did_you_mean`, until so many names have been compared that more would make a huge map slow.
  [[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string> candidates) const;
  [[nodiscard]] std::string suggest(std::string_view word, const Candidates& candidates) const;
  /// Among the targetnames that nothing mentions, since a misspelt name leaves the right one so.
  [[nodiscard]] std::string suggest_targetname(std::string_view word) const;
  /// One of these names, which are in lower case, that is a single slip of the finger from the word.
  [[nodiscard]] std::optional<std::string> mistyped(std::string_view word, const std::set<std::string>& names) const;
  [[nodiscard]] const std::set<std::string>& mentioned_names() const { return mentioned_; }

 private:
  using Index = std::unordered_map<std::string, Things>;

  [[nodiscard]] const Things& look_up(const Index& index, std::string_view name) const;
  [[nodiscard]] bool spend(std::size_t comparisons) const;
  void add_thing(const MapEntity& source, bool created);
  void use_block(std::size_t block);
  void read_block(std::size_t block);
  void note_renamings();
  void note_mentions();

  std::deque<MapEntity> created_;
  Index by_targetname_;
  Index by_scriptname_;
  Index by_classname_;
  Index by_message_;
  const Things nothing_;
  std::vector<Things> bearers_;
  std::vector<bool> used_;
  std::vector<std::size_t> blocks_to_read_;
  std::set<std::string> mentioned_;
  std::set<std::string> fired_;
  Candidates unmentioned_;
  mutable std::size_t comparisons_left_ = 500'000;
};

/// The keys and values of a braced list, each key with its line.
MapEntity pairs_of(const et::Action& action);

/// The parameters of its `trigger` handlers.
std::vector<std::string> trigger_names(const et::Block& block);

/// Such as "trigger open".
std::string header_of(const et::Handler& handler);

}  // namespace gentity::check
