// What taking each kind of item does to the player.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Returns the seconds after which such an item usually comes back, negative for never; or nothing, if the player
/// does not take it.
std::optional<int> pick_up(Level& level, Entity item, Entity player);

}  // namespace gentity::arena
