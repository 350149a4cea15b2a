// A game's weapons and teams, under the names that mods use. A mod reaches clients only through these, so it
// cannot give them a number that they do not know.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

struct GearCatalog {
  /// What limits the use of a weapon.
  enum class Supply : std::uint8_t {
    rounds,
    charge,  ///< W:ET's charge bar; also a count of uses, if it was given with one above 0.
    none,
  };

  struct Gear {
    std::string_view name;
    int number = 0;
    bool flies = false;  ///< Clients can draw a missile of this weapon, and its explosion.
    Supply supply = Supply::rounds;
    /// A weapon that this name also stands for, in the hands of one who has only that; 0 if there is none.
    int variant = 0;
  };

  GameKind game = GameKind::arena;
  std::vector<Gear> weapons;
  std::array<std::string_view, 4> teams;  ///< By `Team`.
  Means last_means = Means::unknown;
  std::string_view usual_missile;  ///< The weapon whose look a mod's missiles and explosions have by default.
  /// All the ammunition that a player has for a weapon; -1 is unlimited.
  int (*rounds_of)(const Level& level, Entity player, int weapon) = nullptr;
  /// Has clients load whatever a mod might show later on. May be null.
  void (*prepare_clients)(Level& level) = nullptr;
  bool has_ammo_in_player_state = false;
  /// Why changing this setting during play would have no effect; empty if it would have one. May be null.
  std::string_view (*obstacle_to_setting)(std::string_view name) = nullptr;
};

}  // namespace gentity
