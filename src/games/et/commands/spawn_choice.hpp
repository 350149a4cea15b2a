// The choice of a spawn area, and of a spot in it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_spawn_choice(Registry& registry);

}  // namespace gentity::et
