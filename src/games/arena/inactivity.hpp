// Dropping players who neither move nor fire.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Call this after each command that comes from the client itself. With no server to drop them, the player spectates.
void check_inactivity(Level& level, Entity player);

}  // namespace gentity::arena
