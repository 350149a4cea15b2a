// A poke is a change that the page makes to a level. This turns one into the level's inputs.
#pragma once

#include "gentity/level.hpp"
#include "tools/inspector/request_arguments.hpp"

namespace gentity::inspector {

struct Poke {
  enum class Kind : std::uint8_t { use, damage, remove, place, grenade, airstrike };

  Kind kind = Kind::use;
  std::uint32_t slot = 0;                   ///< The target of `use`, `damage` and `remove`.
  std::optional<std::uint32_t> generation;  ///< If set, a later entity in that slot is refused.
  Vec3 origin;                              ///< The target of the other kinds.
  int amount = 0;
  Means means = Means::unknown;
  /// Who does it: this player, or a new one of this team. With neither it is the first active player, and for damage in
  /// W:ET the first of the target's enemies.
  std::optional<int> client;
  std::optional<Team> team;
  std::string player_class;

  [[nodiscard]] bool needs_entity() const { return kind <= Kind::remove; }
};

/// Throws `InputError`.
Poke read_poke(RequestArguments& arguments);

enum class JoinPolicy : std::uint8_t { allowed, forbidden };

struct PokePlan {
  std::optional<input::Join> join;  ///< Applied first.
  Input action;
  std::optional<int> client;  ///< Who uses or damages. A player who has yet to join has no handle to put in `action`.
};

/// Changes nothing. Throws `InputError` if the poke does not fit the level as it is now.
PokePlan plan_poke(const Poke& poke, const Level& level, JoinPolicy joining);

/// In OpenArena only a mod can provide an air strike.
bool has_air_strike(const Level& level);

}  // namespace gentity::inspector
