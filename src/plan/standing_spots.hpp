// Finds where a player can stand to reach something. A spot is a player's origin.
#pragma once

#include "gentity/level.hpp"

namespace gentity::plan {

/// How near to a point a player who walks there stops. At full speed a player covers 16 units in a frame.
inline constexpr float arrival_distance = 20;

/// The box of a player who stands, in the level's game.
Bounds body_in(const Level& level);

/// The live entity's bounds in the world, whether or not it is linked.
Bounds bounds_of(const Level& level, Entity entity);

/// The spots on firm ground at which a player overlaps the entity's bounds, nearest its middle first. Those that are
/// outside its brushes come last.
std::vector<Vec3> spots_in(const Level& level, Entity player, Entity entity);

/// Moves the spots that are better to the front, and otherwise keeps their order.
void prefer(std::vector<Vec3>& spots, const std::function<bool(Vec3)>& is_better);

/// The spots around an entity that are at least `gap` from it and in sight of it, nearest first.
std::vector<Vec3> spots_beside(const Level& level, Entity player, Entity entity, float gap = 4);

/// The spots inside the entity, or beside it if it is solid, best first. Empty if no player fits there.
std::vector<Vec3> spots_at(const Level& level, Entity player, Entity entity);

/// Whether a player at the spot is at least `range` from the entity, and a shot at its middle hits it.
bool has_clear_shot(const Level& level, Entity player, Vec3 spot, Entity entity, float range);

/// The spots around an entity that have such a shot, nearest first.
std::vector<Vec3> spots_in_sight(const Level& level, Entity player, Entity entity, float range);

/// Walks a box in a straight line over steps and down drops, with `sweep` as its trace. Returns the first origin that
/// `is_there`, or nothing if the way is blocked before that.
std::optional<Vec3> straight_walk(Vec3 from, Vec3 toward, const std::function<Trace(Vec3, Vec3)>& sweep,
                                  const std::function<bool(Vec3)>& is_there);

/// A spot on top of a solid entity, or in the top of a trigger, where a vehicle will not hit the player.
Vec3 spot_on(const Level& level, Entity entity);

/// Whether a player who stands there has this much room on every side.
bool has_room(const Level& level, Entity player, Vec3 spot, float room);

/// Thrown at this pitch, a charge lands at the player's feet.
inline constexpr float drop_pitch = 80;

/// Whether a charge that a W:ET player drops at the spot comes to rest well inside the trigger's bounds.
bool drops_into(const Level& level, Entity player, Vec3 spot, Entity trigger);

/// Whether a W:ET player at the spot is at least `gap` from a construction, which crushes whoever is in it as it is
/// finished.
bool is_clear_of(const Level& level, Vec3 spot, Entity construction, float gap);

}  // namespace gentity::plan
