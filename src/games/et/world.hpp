// The worldspawn, and the slot that the game takes for itself so that entity numbers equal the stock server's.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_world(Registry& registry);

/// Writes the configstrings that come from the worldspawn's keys.
void publish_world(Level& level);

/// Whether the command map has several layers, so that places on it have a height.
bool map_has_layers(const Level& level);

/// Spawns the placeholder for that slot. Call this after the map's entities have spawned.
void reserve_start_up_slot(Level& level);

}  // namespace gentity::et
