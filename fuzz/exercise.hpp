// Puts a level that was just opened or restored to use.
#pragma once

#include "gentity/level.hpp"

namespace gentity::fuzz {

/// Long frames, so that few of them reach what happens after seconds.
inline constexpr Time long_frame = 200ms;

/// Two opponents join. One visits each entity, which is also used and hurt, and then some seconds pass.
void exercise(Level& level);

}  // namespace gentity::fuzz
