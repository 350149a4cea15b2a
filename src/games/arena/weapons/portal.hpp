// The portal holdable: a one-way teleporter that a player sets up, exit first.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_portals(Registry& registry);

/// Drops the exit and gives the item back; the next use drops the entrance.
void use_portal(Level& level, Entity player);

}  // namespace gentity::arena
