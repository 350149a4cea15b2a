// The steps of the match in each frame.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Call this once the entities and the players have ended their frame.
void run_match_frame(Level& level);

}  // namespace gentity::arena
