// An input in words, for the beginning of a chain of causes.
#pragma once

#include <string>

#include "gentity/game_kind.hpp"
#include "gentity/input.hpp"

namespace gentity::replay {

/// Returns words such as "client 1 joins". They may hold users' text, so pass them through `printable` for a terminal.
std::string describe(const Input& input, GameKind game);

}  // namespace gentity::replay
