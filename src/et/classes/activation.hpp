// What a player's activate key does to the entity in front of them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Works a door, button, `func_invisible_user`, item, alarm box or footlocker. Returns false if the entity is none of
/// those or is not in the default state, so that the caller may look further.
bool activate(Level& level, Entity entity, Entity player);

}  // namespace gentity::et
