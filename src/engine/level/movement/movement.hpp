// What goes into the move of one command, and what comes out. Clients run the same steps to predict their player, so
// every deviation from the original shows as jitter.
#pragma once

#include <array>
#include <cstddef>

#include "engine/collision/space.hpp"
#include "gentity/player_state.hpp"

namespace gentity {

/// What the server decides about a move.
struct MoveOptions {
  PassEntity pass;
  Contents mask = mask::player_solid;
  int fixed_slice_ms = 0;      ///< `pmove_msec` if `pmove_fixed` is on, else 0.
  bool round_velocity = true;  ///< The opposite of `pmove_float`.
};

struct MoveResult {
  Bounds box;                      ///< The box of the posture that the player ended in.
  int water_level = 0;             ///< 0 dry, 1 feet, 2 waist, 3 eyes.
  Contents water_type = 0;         ///< All the contents at the feet, if they are in liquid.
  std::array<Entity, 32> touched;  ///< What the last slice bumped into or stood on; never the world.
  std::size_t touched_count = 0;
};

}  // namespace gentity
