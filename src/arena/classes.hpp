// The map classes of OpenArena, apart from items, spawn points and shooters.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_classes(Registry& registry);

/// The number of the nearest `target_location` that a point can see; 0 if there is none.
int location_of(const Level& level, Vec3 point);

}  // namespace gentity::arena
