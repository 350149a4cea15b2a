// The tournament, which is written with the public API alone.
#pragma once

#include "gentity/game_type.hpp"

namespace gentity::arena {

void declare_tournament(Registry& registry);

}  // namespace gentity::arena
