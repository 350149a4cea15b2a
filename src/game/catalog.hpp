// What a game has, under the names that mods use. A mod reaches clients only through these, so it cannot give them a
// number that they do not know.
#pragma once

#include "game/tuning.hpp"

namespace gentity {

struct Catalog {
  /// A weapon or an item.
  struct Gear {
    std::string_view name;
    int number = 0;
    std::vector<Figure> figures;  ///< Those that can be changed.
    bool flies = false;           ///< Clients can draw a missile of this weapon, and its explosion.
  };

  GameKind game = GameKind::arena;
  std::vector<Gear> weapons;
  std::vector<Gear> items;
  std::array<std::string_view, 4> teams;  ///< By `Team`.
  Means last_means = Means::unknown;
  std::string_view usual_missile;  ///< The weapon whose look a mod's missiles and explosions have by default.
  /// All that a player has for a weapon; -1 is unlimited.
  int (*rounds_of)(const Level& level, Entity player, int weapon) = nullptr;
  /// Has clients load whatever a mod might show later on. May be null.
  void (*prepare_clients)(Level& level) = nullptr;
};

}  // namespace gentity
