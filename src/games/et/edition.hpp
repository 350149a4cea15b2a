// How a difference between W:ET's editions is written down: as one row with a value for each.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

template <class T>
struct PerEdition {
  T v2_60;
  T legacy;

  constexpr const T& operator()(Edition edition) const { return edition == Edition::legacy ? legacy : v2_60; }
  const T& operator()(const Level& level) const { return (*this)(level.map().edition()); }
};

/// Throws `CallError` in a level of another game.
inline void require_et(const Level& level) {
  if (level.map().game() != GameKind::et) throw CallError("this call is W:ET's, and the level is of another game");
}

/// As `require_et`, and the team must be the Axis or the Allies.
inline void require_side(const Level& level, Team team) {
  require_et(level);
  if (team != Team::red && team != Team::blue) throw CallError("the team must be axis or allies");
}

/// A set of editions.
using Editions = PerEdition<bool>;

inline constexpr Editions both_editions{.v2_60 = true, .legacy = true};
inline constexpr Editions only_2_60{.v2_60 = true, .legacy = false};
inline constexpr Editions only_legacy{.v2_60 = false, .legacy = true};
inline constexpr Editions no_edition{.v2_60 = false, .legacy = false};

constexpr Editions all_but(Editions editions) { return {.v2_60 = !editions.v2_60, .legacy = !editions.legacy}; }

}  // namespace gentity::et
