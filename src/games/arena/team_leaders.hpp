// Each team's leader. Clients show who it is; it gives no powers. gentity/arena/match.hpp has the public calls.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Call this once a player's team has changed from `old_team` by a command, and before that is announced.
void update_leaders(Level& level, Entity player, Team old_team);

}  // namespace gentity::arena
