// W:ET's own game type: one round, which the map's script decides.
#pragma once

#include "gentity/game_type.hpp"

namespace gentity::et {

/// Its `g_gametype`.
inline constexpr int objective_game_type = 2;

void declare_objective_game_type(Registry& registry);

}  // namespace gentity::et
