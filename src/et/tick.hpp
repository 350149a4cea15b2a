// The frames of the stock server, as a grid in time. What the original counts in frames is counted in these, so that it
// takes as long at any frame rate.
#pragma once

#include "game/level_state.hpp"

namespace gentity::et {

inline constexpr Time stock_tick = 50ms;

/// The latest point of the grid.
inline Time last_tick(const Level& level) { return level.now() - (level.now() - clock_of(level).start) % stock_tick; }

inline Time next_tick(const Level& level) { return last_tick(level) + stock_tick; }

}  // namespace gentity::et
