// OpenArena 0.8.8: its classes, weapons and rules.
#pragma once

#include "engine/level/rules.hpp"

namespace gentity::arena {

std::shared_ptr<const Rules> make_rules();

}  // namespace gentity::arena
