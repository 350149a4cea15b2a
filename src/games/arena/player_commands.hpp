// What a player can type at the console.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// See `Rules::client_command`.
bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest);

}  // namespace gentity::arena
