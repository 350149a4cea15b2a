// How players come into the world, and jump across it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Starts a new life for a player, or puts a spectator at the viewing spot. Someone who has just joined a team starts
/// eliminated instead, if the game type says so.
void spawn_player(Level& level, Entity player);

/// Shows the teleport effect at a player who has just spawned, unless they are eliminated.
void show_arrival(Level& level, Entity player);

/// See `eliminate`.
void eliminate_player(Level& level, Entity player);

/// Leaves a corpse where the player lies, and spawns them again.
void respawn_player(Level& level, Entity player);

/// Teleports a player: shows the effects, pushes them out of the exit, and telefrags whoever is there.
void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

/// Makes the player solid and mortal, as at a spawn. It does not link them.
void give_body(Level& level, Entity player);

}  // namespace gentity::arena
