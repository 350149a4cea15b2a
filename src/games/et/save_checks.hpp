#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// See `Rules::check_saved`.
void check_saved(const Level& level, Entity entity);

}  // namespace gentity::et
