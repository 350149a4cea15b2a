// The kamikaze: a blast that spreads for two seconds, through walls.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_kamikaze(Registry& registry);

/// Kills the player, and sets the blast off where they stand.
void use_kamikaze(Level& level, Entity player);

}  // namespace gentity::arena
