// The classes that a map may use, as the game and its mods have declared them.
#pragma once

#include <string>
#include <vector>

#include "engine/core/keys.hpp"
#include "gentity/figures.hpp"
#include "gentity/level.hpp"

namespace gentity::et {
struct ModEvents;
}  // namespace gentity::et

namespace gentity::check {

struct ClassInfo {
  std::string name;
  std::string help;
  Shape shape = Shape::point;        ///< The editor's shape, in which the worldspawn and groups have brushes.
  std::vector<KeyDescription> keys;  ///< Includes a common key only if the class redefines it.
  std::vector<Spawnflag> spawnflags;
  std::vector<std::string> callbacks;  ///< The names of its initial callbacks, including `spawn`.
  bool from_mod = false;               ///< The game itself has no class of this name.
  bool is_item = false;
  std::optional<Edition> only_in;  ///< Set by `mark_own_edition`.

  [[nodiscard]] bool has(std::string_view callback) const;
  /// The union of the class's spawnflag bits.
  [[nodiscard]] std::uint32_t known_flags() const;
};

struct FigureInfo {
  std::string name;
  std::string help;
  FigureRange range;
  std::optional<double> usual;
  std::optional<double> value;  ///< After the mods' tuning.
};

/// A weapon or an item, with what mods can tune of it.
struct TunableInfo {
  FigureOwner owner = FigureOwner::weapon;
  std::string name;
  std::vector<FigureInfo> figures;  ///< Sorted by name.
  bool from_mod = false;            ///< A mod has declared or tuned one of them.
};

struct ClassCatalog {
  GameKind game = GameKind::arena;
  std::optional<Edition> edition;  ///< Empty for the arena game.
  std::vector<KeyDescription> common_keys;
  std::vector<ClassInfo> classes;     ///< Sorted by name.
  std::vector<TunableInfo> tunables;  ///< Weapons and then items, sorted by name. Only with `all_classes`.
  std::shared_ptr<const et::ModEvents> mod_events;  ///< Null if mods have declared no script events.

  /// Finds a class by its exact name, as the games do. Null if there is none.
  [[nodiscard]] const ClassInfo* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// Does nothing if the catalog has a class of that name.
  void add(ClassInfo entry);
};

enum class ClassFilter : std::uint8_t {
  map_classes,
  all_classes,  ///< Also those that are made only during play.
};

/// Only the mods of `options` are used. Throws `InputError` for a mod that does not load.
ClassCatalog class_catalog(GameKind game, Edition edition = Edition::legacy, const LevelOptions& options = {},
                           ClassFilter filter = ClassFilter::map_classes);

/// A map with nothing in it but its worldspawn.
Map blank_map(GameKind game, Edition edition);

/// Opens a blank map with only the mods of `options`.
Level blank_level(GameKind game, Edition edition, const LevelOptions& options);

/// Empty for an arena map.
std::optional<Edition> edition_of(const Map& map);

/// Whether players start at entities of this class.
bool is_spawn_point(std::string_view classname);

/// Appends the keys of `more` whose names are not yet in `keys`.
void add_keys(std::vector<KeyDescription>& keys, std::vector<KeyDescription> more);

/// Finds a key in any letter case. Null if there is none.
const KeyDescription* find_key(std::span<const KeyDescription> keys, std::string_view name);

constexpr Edition other_edition(Edition edition) {
  return edition == Edition::legacy ? Edition::v2_60 : Edition::legacy;
}

/// Marks the classes, keys and spawnflags of a W:ET catalog that the other edition lacks.
void mark_own_edition(ClassCatalog& catalog);

/// Adds what only the other edition has, marked as such.
void add_other_edition(ClassCatalog& catalog);

/// Adds q3map2's own classes, and its keys and spawnflags to the game's classes.
void add_compiler_keys(ClassCatalog& catalog);

}  // namespace gentity::check
