// Ranks, medals, and the awards of the debriefing.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// From 0 to 10: the level of the player's best skill, and one more for each further skill at the highest level.
int rank_of(const Level& level, Entity player);

/// In each team, a skill's medal goes to whoever has gained most in it this round and has reached its first level.
void give_medals(Level& level);

/// The configstring that names each award's winner.
std::string awards_text(Level& level);

}  // namespace gentity::et
