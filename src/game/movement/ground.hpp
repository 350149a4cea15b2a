// Whether the player stands on something, and how hard they came down on it.
#pragma once

#include <cstdint>

#include "game/movement/move.hpp"

namespace gentity {

/// A slope whose normal has less z than this cannot be walked on.
inline constexpr float least_walkable_normal = 0.7F;

enum class GroundNews : std::uint8_t {
  none,
  airborne,  ///< Thrown off the ground, or gone over a drop deeper than a stair.
  landed,
};

/// Sets the slice's footing and the player's ground entity. It never moves the player.
GroundNews test_ground(Move& move);

void leave_ground(Move& move);

/// After a landing: the impact speed squared over 10,000, cushioned by water. A fall from a jump's height is about 7.
float landing_severity(const Move& move);

}  // namespace gentity
