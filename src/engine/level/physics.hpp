// Loose objects, such as items and corpses: they fall, bounce, come to rest, and are pushed by movers.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

struct PhysicsObject {
  static constexpr std::string_view part_name = "physics";

  Contents clip_mask = 0;  ///< With 0, `GameConstants::physics_mask` stops a fall, and only solids a push.
  float bounce = 0;        ///< The share of its speed that a bounce keeps.

  void declare(Fields& fields) {
    fields.state("clip_mask", clip_mask);
    fields.state("bounce", bounce);
  }
};

void make_physical(Level& level, Entity entity, const PhysicsObject& physics);

/// Runs one turn of a loose object, including its think.
void run_physics(Level& level, Entity self);

}  // namespace gentity
