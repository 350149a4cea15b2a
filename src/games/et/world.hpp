// The worldspawn, and the slot that the game takes for itself so that entity numbers equal the stock server's.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_world(Registry& registry);

/// Spawns the placeholder for that slot. Call this after the map's entities have spawned.
void reserve_start_up_slot(Level& level);

}  // namespace gentity::et
