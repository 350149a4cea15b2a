// Where players come into the world.
#pragma once

#include "engine/level/client.hpp"

namespace gentity::arena {

struct SpawnSpot {
  Vec3 origin;
  Vec3 angles;
  Entity marker;  ///< The spawn point, whose targets are fired for the player.
};

void declare_spawn_points(Registry& registry);

/// A free deathmatch point at random, preferably not the one nearest to `avoid`.
SpawnSpot deathmatch_spot(Level& level, Vec3 avoid);

/// Where spectators start, and everyone watches the intermission from.
SpawnSpot viewing_spot(Level& level);

/// The same without a random choice, so that it does not change where the next player spawns.
SpawnSpot fixed_viewing_spot(Level& level);

/// See `team_spawn_point`.
SpawnSpot team_spot(Level& level, const Client& client, Team team, bool first);

/// One of these markers, chosen as a team's are.
SpawnSpot spot_among(Level& level, const Client& client, const std::vector<Entity>& markers);

/// Where this player's next life begins; `first` if it is their first on this team.
SpawnSpot choose_spot(Level& level, Entity player, bool first);

/// The linked players that reach into a box, dead or alive.
std::vector<Entity> players_in(const Level& level, const Bounds& box);

}  // namespace gentity::arena
