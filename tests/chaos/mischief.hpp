// Things to do to a level at random, from outside it and from inside its callbacks.
#pragma once

#include "gentity/level.hpp"

namespace gentity::test {

/// A mod with one class, `imp`, each of whose callbacks does something at random. It draws on the level's own random
/// numbers, so equal levels stay equal.
void declare_imp(Registry& registry);

/// For the built-in map, in either game. The level may refuse it.
Input random_input(const Level& level, Random& random);

/// Keys that are held down for one frame.
Command random_command(const Level& level, Random& random);

}  // namespace gentity::test
