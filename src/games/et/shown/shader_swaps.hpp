// Having clients draw one shader in place of another.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Clients see nothing of it until the swaps are published.
void note_shader_swap(Level& level, std::string_view from, std::string_view to);
void publish_shader_swaps(Level& level);

}  // namespace gentity::et
