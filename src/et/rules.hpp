// Wolfenstein: Enemy Territory 2.60: its classes, weapons and rules.
#pragma once

#include "game/rules.hpp"

namespace gentity::et {

std::shared_ptr<const Rules> make_rules();
/// These also accept the settings that the map's script reads.
std::shared_ptr<const Rules> make_rules(const Map& map);

}  // namespace gentity::et
