// The classes that a map may use, as the game and its mods have declared them.
#pragma once

#include <string>
#include <vector>

#include "core/keys.hpp"
#include "gentity/level.hpp"

namespace gentity::check {

struct ClassEntry {
  std::string name;
  std::string help;
  Shape shape = Shape::point;        ///< Never `runtime`; the worldspawn counts as a brush class.
  std::vector<KeyDescription> keys;  ///< Its own; the common ones only where it gives them a meaning of its own.
  std::vector<Spawnflag> spawnflags;
  std::vector<std::string> callbacks;  ///< Those that it starts with, `spawn` among them.
  bool from_mod = false;               ///< The game itself has no class of this name.
  bool is_item = false;

  [[nodiscard]] bool has(std::string_view callback) const;
};

struct Catalogue {
  GameKind game = GameKind::arena;
  std::vector<KeyDescription> common_keys;
  std::vector<ClassEntry> classes;  ///< Sorted by name.

  /// Letter case matters, as in the games. Null if there is none.
  [[nodiscard]] const ClassEntry* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

/// Of the options, the mods count. Throws `InputError` for one that does not load.
Catalogue catalogue_of(GameKind game, const LevelOptions& options = {});

/// A map with nothing in it but its worldspawn.
Map blank_map(GameKind game);

/// A level of such a map, with the options' mods and nothing else of them.
Level blank_level(GameKind game, const LevelOptions& options);

/// Whether players start at entities of this class.
bool is_spawn_point(std::string_view classname);

/// In any letter case. Null if there is none.
const KeyDescription* find_key(std::span<const KeyDescription> keys, std::string_view name);

}  // namespace gentity::check
