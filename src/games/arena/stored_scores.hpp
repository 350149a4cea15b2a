// Scores that wait for their owners, who are known by `cl_guid`, to come back or to join the other team.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_stored_scores(Registry& registry);

/// Call this as a player stops playing, once they have died of it.
void store_score(Level& level, Entity player);
/// Call this before a player's first spawn on a team. What was stored is given back only once.
void restore_score(Level& level, Entity player);
void forget_stored_scores(Level& level);

}  // namespace gentity::arena
