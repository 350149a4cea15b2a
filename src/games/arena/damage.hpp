// OpenArena's rules of damage.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void deal_damage(Level& level, Entity target, Hit hit);

}  // namespace gentity::arena
