// Bodies that are not players, but walk, slide along walls, climb steps and fall as players do.
#pragma once

#include <optional>

#include "gentity/level.hpp"

namespace gentity {

/// The part of an entity that walks. It moves its `SharedState::box` in each of its turns, before it thinks, and movers
/// push and carry it. It touches triggers and what it bumps into, and gets `blocked` while something holds it up.
struct Walker {
  static constexpr std::string_view part_name = "walker";

  Vec3 velocity;  ///< Units per second. Write it to throw the walker, which steers again once it has landed.
  float gravity_scale = 1;

  // What `walk` and `walk_toward` ask for.
  Vec3 wished_velocity;
  std::optional<Vec3> goal;
  float speed = 0;

  void declare(Fields& fields);
};

/// Has an entity walk at a horizontal velocity until it is told otherwise; with zero it stands, and still falls. Throws
/// `CallError` for a player, the world, a brush entity, a missile or a mover.
void walk(Level& level, Entity entity, Vec3 velocity);

/// As `walk`, in a straight line toward `goal`, whose height is ignored. There the entity stops, and gets `reached`
/// once.
void walk_toward(Level& level, Entity entity, Vec3 goal, float speed);

/// Throws a walker into the air. An entity that does not walk yet starts to, standing.
void leap(Level& level, Entity entity, Vec3 velocity);

/// What an entity stands or lies on: `world_entity` for the map itself, and null in the air.
Entity ground_of(const Level& level, Entity entity);

/// Calls the `touch` of each trigger that the entity's box is in, with the entity as `other`. Players and walkers do
/// this by themselves; call it from the think of anything else.
void touch_triggers(Level& level, Entity entity);

}  // namespace gentity
