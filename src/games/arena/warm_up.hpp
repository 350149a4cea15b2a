// The wait for players, and the countdown to the restart with which play begins.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_warm_up(Registry& registry);

/// Call this as a match starts. `is_over` says that a countdown has led to this start.
void begin_warm_up(Level& level, bool is_over);
/// Call this once a frame.
void advance_warm_up(Level& level);

}  // namespace gentity::arena
