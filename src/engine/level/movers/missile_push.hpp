// Keeps missiles out of movers. The original games let a mover close over a missile, or pass across it.
#pragma once

#include "engine/level/movers/solid_moves.hpp"
#include "gentity/missile.hpp"

namespace gentity {

/// A part of the world that lists the missiles that have stuck to a surface. They have no motion, so no turn looks
/// after them.
struct StuckMissiles {
  static constexpr std::string_view part_name = "stuck_missiles";

  std::vector<Entity> missiles;

  void declare(Fields& fields) { fields.state("missiles", missiles); }
};

/// Whether any missile flies, rests or is stuck.
bool has_missiles(const Level& level);

/// Pushes a missile ahead of each solid that has moved into or across it, or aside if there is no room ahead. One that
/// explodes on contact does so, and one with no way out is removed. Returns false if it is no longer a missile.
bool push_missile(Level& level, Entity self, const SolidMoves& moves);

/// Puts a missile that is inside a mover at the nearest free spot: it was launched there, or the mover appeared or
/// jumped there. Returns false if it is no longer a missile.
bool eject_missile(Level& level, Entity self, Entity mover);

/// After the turns: pushes the missiles whose turn came before a mover's, and runs over the stuck ones.
void push_remaining_missiles(Level& level, const SolidMoves& moves);

}  // namespace gentity
