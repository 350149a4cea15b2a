// Where a route starts and ends.
#pragma once

#include <functional>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::nav {

/// The places where a player's origin has arrived.
struct Goal {
  Bounds area;
  std::function<bool(Vec3 origin)> accepts;  ///< If set, only these points of the area count.
  bool in_passing = false;                   ///< It is enough to have been there, as for an item that hangs in the air.

  [[nodiscard]] bool contains(Vec3 origin) const {
    return overlap(area, {origin, origin}) && (!accepts || accepts(origin));
  }
};

/// Within 12 units of standing at a point. The point may be a player's origin, on the floor, or some way above it.
Goal goal_at(const Level& level, Vec3 point);

/// Where a player takes an item, touches a trigger, or is within arm's reach of anything else, as it stands now. The
/// goal keeps no reference to the level.
Goal goal_of(const Level& level, Entity entity);

/// Whether the entity is a spawn point of any team, active or not.
bool is_spawn_point(const Level& level, Entity entity);
/// The spawn points that the team can use now; with `Team::free`, anyone's.
std::vector<Entity> spawn_entities(const Level& level, Team team);
/// The origins of those spawn points.
std::vector<Vec3> spawn_points(const Level& level, Team team);

}  // namespace gentity::nav
