// Loose objects, such as items and corpses: they fall, bounce, come to rest, and are pushed by movers.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

struct Physics {
  static constexpr std::string_view part_name = "physics";

  Contents clip_mask = 0;  ///< With 0 it lands on player clip too, but only true solids count when it is pushed.
  float bounce = 0;        ///< The share of its speed that a bounce keeps.

  void declare(Fields& fields) {
    fields.state("clip_mask", clip_mask);
    fields.state("bounce", bounce);
  }
};

void make_physical(Level& level, Entity entity, const Physics& physics);

/// One turn, the think included.
void run_physics(Level& level, Entity self);

}  // namespace gentity
