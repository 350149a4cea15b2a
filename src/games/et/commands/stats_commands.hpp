// The commands by which clients ask for statistics during play.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_stats_commands(Registry& registry);

}  // namespace gentity::et
