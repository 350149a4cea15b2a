// Directions as maps and events spell them.
#pragma once

#include "gentity/math.hpp"

namespace gentity {

inline constexpr Vec3 straight_up{0, 0, 1};

/// The number by which an event names the nearest of 162 fixed directions.
int direction_byte(Vec3 direction);

/// Where a mapper's angles point; `angle` -1 is up and -2 is down.
Vec3 move_direction(Vec3 angles);

/// A unit vector at right angles to the unit vector `direction`: the one that clients derive too.
Vec3 perpendicular(Vec3 direction);

}  // namespace gentity
