// The order in which spectators have come, and whom they have asked to watch.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Sends a client who connects, or who stops playing, to the back.
void join_queue(Level& level, Entity player);
/// All spectators, longest wait first. Those who watch the scoreboard come last.
std::vector<Entity> spectators_in_order(const Level& level);

/// Has each spectator who chose `team follow1` or `follow2`, and follows nobody, follow whoever has that rank.
void assign_followers(Level& level);

}  // namespace gentity::arena
