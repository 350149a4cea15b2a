// What a player can walk over, in both games.
#pragma once

#include "gentity/math.hpp"

namespace gentity {

/// The highest stair that is climbed without a jump.
inline constexpr float step_height = 18;
/// A slope whose normal has less z than this cannot be walked on.
inline constexpr float least_walkable_normal = 0.7F;

/// The horizontal part of a vector.
constexpr Vec3 flat(Vec3 v) { return {v.x, v.y, 0}; }

}  // namespace gentity
