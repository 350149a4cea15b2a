// How players come into the world, and jump across it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Starts a new life, or a spectator's visit.
void spawn_player(Level& level, Entity player);

/// The flash with which a player appears.
void show_arrival(Level& level, Entity player);

/// Leaves a corpse behind first.
void respawn_player(Level& level, Entity player);

/// With the effects, the push out of the exit and the telefrag.
void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

}  // namespace gentity::arena
