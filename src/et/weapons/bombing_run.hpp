// Where and when an air strike's bombs fall.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct BombingRun {
  Entity caller;  ///< Who is credited.
  Team team = Team::free;
  Vec3 called_from;  ///< The planes cross the line from here to the mark.
  Vec3 mark;
  Vec3 sky;  ///< Above the mark.
  int passes = 1;
};

void declare_bombs(Registry& registry);

/// Spawns every bomb of every pass now. It draws the side, then for each pass the angle, and for each bomb time, x, y.
void drop_bombs(Level& level, const BombingRun& run);

}  // namespace gentity::et
