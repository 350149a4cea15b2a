// The frames of the stock server, as a grid in time. What the original counts in frames is counted in these, so that it
// takes as long at any frame rate.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

inline constexpr Time stock_tick = 50ms;

/// The latest tick at or before the current time.
Time last_tick(const Level& level);

inline Time next_tick(const Level& level) { return last_tick(level) + stock_tick; }

}  // namespace gentity::et
