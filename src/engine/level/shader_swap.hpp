// The keys by which an entity, when it fires, also makes every client draw one shader as another.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

void declare_shader_swaps(Registry& registry);

/// Tells clients of the entity's swap. Does nothing for an entity without both keys.
void publish_shader_swap(Level& level, Entity firer);

}  // namespace gentity
