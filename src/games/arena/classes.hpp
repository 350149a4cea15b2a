// The map classes of OpenArena, apart from items, spawn points and shooters.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_classes(Registry& registry);

}  // namespace gentity::arena
