// The map seen from above: the ground that players can reach, in layers by its height.
#pragma once

#include "gentity/level.hpp"
#include "tools/playtest/results.hpp"

namespace gentity::playtest {

/// Where floors lie over one another, it shows the highest. Empty if players can stand nowhere.
FloorPlan draw_floor_plan(const Level& level);

/// The objectives and flags of a level that has set itself up.
std::vector<Landmark> landmarks_of(const Level& level);

}  // namespace gentity::playtest
