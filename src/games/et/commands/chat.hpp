// Chat and voice chat.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_chat(Registry& registry);

/// For a player who leaves: the next client in that slot is ignored by nobody.
void stop_ignoring(Level& level, Entity player);

}  // namespace gentity::et
