// The commands by which a player gives up an objective or a life, and watches others.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_following(Registry& registry);

/// A wounded player has jumped. They go to limbo, unless lives are limited and their client can be asked first.
void give_up(Level& level, Entity player);

}  // namespace gentity::et
