// The limbo menu's views of objectives and spawn areas.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_limbo_camera(Registry& registry);

/// Keeps the view of an `info_limbo_camera`, which can then be freed. `objective` counts from 1, with 0 for the
/// overview.
void record_limbo_camera(Level& level, Entity camera, Entity target, int objective);

/// Shows the player the view of a spawn area, counted from 1, if the map has one.
void show_spawn_area(Level& level, Entity player, int area);

/// At the end of a frame: ends the view of a player who has closed the menu or moved.
void end_limbo_view(Level& level, Entity player);

}  // namespace gentity::et
