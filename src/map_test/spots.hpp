// Where a player can stand to get at something. A spot is a player's origin.
#pragma once

#include "gentity/level.hpp"

namespace gentity::map_test {

/// Where a live entity is, linked or not.
Bounds bounds_of(const Level& level, Entity entity);

/// The spots on firm ground from which a player reaches into the box, nearest its middle first.
std::vector<Vec3> spots_in(const Level& level, Entity player, const Bounds& box);

/// Those around an entity, at least `gap` from it and in sight of it, nearest first.
std::vector<Vec3> spots_beside(const Level& level, Entity player, Entity entity, float gap = 4);

/// In the entity, or beside one that is solid. Nothing if no player fits there.
std::optional<Vec3> spot_at(const Level& level, Entity player, Entity entity);

/// On top of a solid, or in the top of a trigger: out of the way of a vehicle.
Vec3 spot_on(const Level& level, Entity entity);

/// Whether a player who stands there has this much room on every side.
bool has_room(const Level& level, Entity player, Vec3 spot, float room);

}  // namespace gentity::map_test
