#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Raises `hook::Press` for each key that the player's latest command holds and `before` did not.
void raise_presses(Level& level, Entity player, const Command& before);

}  // namespace gentity
