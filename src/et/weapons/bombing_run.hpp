// Where and when an air strike's bombs fall. They do not fly: each waits unseen where it will explode.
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

/// A time up to `spread` either side of `usual`. It draws one random number.
Time give_or_take(Level& level, Time usual, Time spread);

}  // namespace gentity::et
