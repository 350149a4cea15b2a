// The built-in level's files, which are compiled into the library.
#pragma once

#include "app/input_script.hpp"

namespace gentity {

/// As `demo_map`, under the rules of either game.
Map demo_map(GameKind game);

/// The text of its `.map`.
std::string_view demo_source();

/// What the players do on the built-in level when it is given no inputs.
InputScript demo_script();

}  // namespace gentity
