// A player whom a flame has reached burns on for a while.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_burning(Registry& registry);

/// A flame touches the player. Returns false if it does no harm: they are under water, or were touched in this frame.
bool ignite_player(Level& level, Entity player, Entity shooter);

/// Hurts a standing player who is on fire. Call it at the end of each frame.
void apply_burn_damage(Level& level, Entity player);

}  // namespace gentity::et
