// The commands that input scripts and map tests use, and that a server refuses unless it allows cheats.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_cheats(Registry& registry);

}  // namespace gentity::et
