// The hitscan weapons, whose shots hit at once.
#pragma once

#include "games/arena/weapons/shot.hpp"

namespace gentity::arena {

void declare_hitscan(Registry& registry);

void fire_machinegun(Level& level, const Shot& shot);
void fire_chaingun(Level& level, const Shot& shot);
void fire_shotgun(Level& level, const Shot& shot);
void fire_lightning(Level& level, const Shot& shot);
void fire_railgun(Level& level, const Shot& shot);

}  // namespace gentity::arena
