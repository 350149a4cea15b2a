// How players come into the world, and jump across it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct Spot {
  Vec3 origin;
  Vec3 angles;
  Entity marker;  ///< Fires its targets for whoever spawns here.
};

void declare_spawn_points(Registry& registry);

/// A free deathmatch point at random, preferably not the one nearest to `avoid`.
Spot deathmatch_spot(Level& level, Vec3 avoid);

/// Where spectators start, and everyone watches the intermission from.
Spot viewing_spot(Level& level);

/// Starts a new life, or a spectator's visit.
void spawn_player(Level& level, Entity player);

/// The flash with which a player appears.
void show_arrival(Level& level, Entity player);

/// Leaves a corpse behind first.
void respawn_player(Level& level, Entity player);

/// With the effects, the push out of the exit and the telefrag.
void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

}  // namespace gentity::arena
