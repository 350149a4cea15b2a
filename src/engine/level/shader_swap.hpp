// The keys by which an entity, when it fires, also makes every client draw one shader as another.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// A hook, raised in place of writing the swaps in a game that has no `GameConstants::shader_swap_configstring`.
struct ShaderSwapped {
  static constexpr std::string_view hook_name = "shader_swapped";
  std::string_view from;
  std::string_view to;
};

void declare_shader_swaps(Registry& registry);

/// Tells clients of the entity's swap. Does nothing for an entity without both keys.
void publish_shader_swap(Level& level, Entity firer);

}  // namespace gentity
