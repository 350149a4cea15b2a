// An input in words, for the beginning of a chain of causes.
#pragma once

#include <string>

#include "gentity/game_kind.hpp"
#include "gentity/input.hpp"

namespace gentity::replay {

/// Such as "client 1 joins". Users' text in it is not yet safe for a terminal.
std::string describe(const Input& input, GameKind game);

}  // namespace gentity::replay
