// How far chance puts a shot off. Each call draws one random number.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// From `-spread` to `spread`.
inline float up_to(Level& level, float spread) { return static_cast<float>(level.random().spread() * spread); }

/// A time up to `spread` either side of `usual`.
inline Time give_or_take(Level& level, Time usual, Time spread) {
  // Down, because the original truncates after adding the clock.
  return usual + Time(static_cast<int>(std::floor(level.random().spread() * static_cast<double>(spread.count()))));
}

}  // namespace gentity::et
