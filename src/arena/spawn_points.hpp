// Where players come into the world.
#pragma once

#include "game/client.hpp"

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

/// Where this client's next life begins; `first` if it is their first on this team.
Spot choose_spot(Level& level, const Client& client, bool first);

/// The linked players that reach into a box, dead or alive.
std::vector<Entity> players_in(const Level& level, const Bounds& box);

}  // namespace gentity::arena
