// Each player's shots and hits, in all and by weapon. The gauntlet and the hook count for neither.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void count_shot(Level& level, Entity player, int which);
/// In the total, each nail counts as a shot.
void count_further_nails(Level& level, Entity shooter, int nails);
/// Call this when a weapon hurts an enemy. The wounds of one shot, other than of nails, count once.
void count_shot_that_hit(Level& level, Entity attacker, Means means);

/// Answers the `acc` command.
void send_accuracy(Level& level, Entity player);

}  // namespace gentity::arena
