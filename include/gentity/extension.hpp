// Changing a class that the game or an earlier mod has declared:
//
//   extend(registry, "func_door", {.use = [](Level& level, Entity, Entity, Entity activator, Original original) {
//     if (!is_player(level, activator) || armor_of(level, activator) >= 50) original();
//   }});
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

/// Runs the callback that a wrapper wraps. Call it at most once; to replace the callback, do not call it.
using Original = const std::function<void()>&;

/// The wrappers stay in force when the game gives an entity another callback. A later mod's wrapper is the outer one.
struct Extension {
  std::string help;             ///< Added to the class's.
  std::vector<PartType> parts;  ///< Given to each new entity, with their keys read.
  std::vector<Spawnflag> spawnflags;

  /// The game sets some entities up after spawning them, such as missiles and dropped items. For those this runs at the
  /// end of the turn or input, when the original has run already.
  std::function<void(Level&, Entity self, Original)> spawn;
  std::function<void(Level&, Entity self, Original)> free;
  std::function<void(Level&, Entity self, Original)> think;
  std::function<void(Level&, Entity self, Original)> reached;
  std::function<void(Level&, Entity self, Entity other, Original)> blocked;
  std::function<void(Level&, Entity self, Entity other, Original)> touch;
  std::function<void(Level&, Entity self, Entity other, Entity activator, Original)> use;
  std::function<void(Level&, Entity self, const Hit& hit, Original)> pain;
  std::function<void(Level&, Entity self, const Hit& hit, Original)> die;
};

/// Throws `CallError` if there is no such class, or a spawnflag clashes with one that it has.
void extend(Registry& registry, std::string_view classname, Extension extension);

}  // namespace gentity
