// Each player's shots and hits, in all and by weapon. The gauntlet and the hook count for neither.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void count_shot(Level& level, Entity player, int which);
/// Call this when a weapon hurts an enemy. The wounds of one shot count once.
void count_shot_that_hit(Level& level, Entity attacker, Means means);

/// Answers the `acc` command.
void send_accuracy(Level& level, Entity player);

}  // namespace gentity::arena
