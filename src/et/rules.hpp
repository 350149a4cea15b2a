// Wolfenstein: Enemy Territory 2.60: its classes, weapons and rules.
#pragma once

#include "game/rules.hpp"

namespace gentity::et {

std::shared_ptr<const Rules> make_rules();

}  // namespace gentity::et
