// The named places of a map, by which team mates are told where a player is.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_locations(Registry& registry);

/// The number of the nearest `target_location` that a point can see; 0 if there is none.
int location_of(const Level& level, Vec3 point);
/// The nearest one's name for chat, which is not limited to those that clients know. Empty if there is none.
std::string_view location_name(const Level& level, Vec3 point);

}  // namespace gentity::arena
