// Whether the player stands on something, and how hard they came down on it.
#pragma once

#include <cstdint>

#include "engine/level/movement/move.hpp"
#include "engine/level/movement/terrain.hpp"

namespace gentity {

enum class GroundTransition : std::uint8_t {
  none,
  airborne,    ///< Gone over a drop deeper than a stair.
  thrown_off,  ///< Moving up and away from the ground.
  landed,
};

/// Sets the slice's footing and the player's ground entity. It never moves the player.
GroundTransition test_ground(Move& move);

void leave_ground(Move& move);

/// How hard a landing was: the impact speed squared over 10,000, reduced by water. A fall from a jump's height gives
/// about 7.
float landing_severity(const Move& move);

}  // namespace gentity
