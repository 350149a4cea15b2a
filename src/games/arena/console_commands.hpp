// What the game does for the server's console.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// See `MatchRules::console_command`.
bool console_command(Level& level, std::string_view verb, std::string_view rest);

}  // namespace gentity::arena
