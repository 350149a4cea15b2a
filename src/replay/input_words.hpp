#pragma once

#include <string>

#include "gentity/game_kind.hpp"
#include "gentity/input.hpp"

namespace gentity::replay {

/// Such as "client 1 holds attack and crouch". Users' text in it is not yet safe for a terminal.
std::string describe(const Input& input, GameKind game);

}  // namespace gentity::replay
