// The order in which W:ET serves its players when they compete for something.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// All players, highest score first and then by client number. Spectators come last.
std::vector<Entity> players_by_rank(Level& level);

}  // namespace gentity::et
