// Moving a team of movers, and everything in its way.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

class SolidMoves;

/// Brings the team that `master` leads to its trajectories' present positions, and calls `reached` or `blocked`.
void move_team(Level& level, Entity master, SolidMoves& moves);

}  // namespace gentity
