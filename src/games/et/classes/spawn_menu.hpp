// What the limbo menu is told of the spawn areas.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// At the end of each frame: writes the areas' configstrings again, if anything that they show has changed.
void update_spawn_menu(Level& level);

}  // namespace gentity::et
