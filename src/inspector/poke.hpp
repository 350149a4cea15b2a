// What the page can do to a level, and the inputs that it comes to.
#pragma once

#include "gentity/level.hpp"
#include "inspector/arguments.hpp"

namespace gentity::inspector {

struct Poke {
  enum class Kind : std::uint8_t { use, damage, remove, place, grenade, airstrike };

  Kind kind = Kind::use;
  std::uint32_t slot = 0;                   ///< The first three kinds need this...
  std::optional<std::uint32_t> generation;  ///< ...and with this they spare a later entity in the slot.
  Vec3 origin;                              ///< The other three need this.
  int amount = 0;
  Means means = Means::unknown;
  /// Who does it: this player, or a new one of this team. With neither it is the first who plays.
  std::optional<int> client;
  std::optional<Team> team;
  std::string player_class;

  [[nodiscard]] bool needs_entity() const { return kind <= Kind::remove; }
};

/// Throws `InputError`.
Poke read_poke(Arguments& arguments);

enum class Joining : std::uint8_t { allowed, forbidden };

/// Changes nothing. Throws `InputError` if the poke does not fit the level as it is now.
std::vector<Input> inputs_of(const Poke& poke, const Level& level, Joining joining);

}  // namespace gentity::inspector
