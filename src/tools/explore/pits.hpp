// Places that a player can get into and not out of.
#pragma once

#include <vector>

#include "gentity/level.hpp"

namespace gentity::explore {

/// A warning for each pit that the team can get into from its spawn points, as the level stands. The message names no
/// team, so a pit of both gives the same finding twice.
std::vector<Diagnostic> find_pits(const Level& level, Team team);

}  // namespace gentity::explore
