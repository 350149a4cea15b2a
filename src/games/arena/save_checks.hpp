#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// See `Rules::check_saved`.
void check_saved(const Level& level, Entity entity);

}  // namespace gentity::arena
