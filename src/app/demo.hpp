// The built-in level's files, which are compiled into the library.
#pragma once

#include "app/input_script.hpp"

namespace gentity {

/// The built-in level, under the rules of the given game.
Map demo_map(GameKind game);

/// Calls `Map::load`, or without a name returns the built-in level under those options.
Map load_map_or_demo(const std::optional<std::string>& name, const MapOptions& options);

/// The text of the built-in level's `.map`.
std::string_view demo_source();

/// What the players do on the built-in level when it is given no inputs.
InputScript demo_script();

}  // namespace gentity
