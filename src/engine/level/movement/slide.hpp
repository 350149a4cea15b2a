// Carries the player along their velocity for a slice, gliding along whatever is in the way.
#pragma once

#include <cstdint>

#include "engine/level/movement/move.hpp"
#include "engine/level/movement/terrain.hpp"

namespace gentity {

enum class Gravity : std::uint8_t { off, on };

/// Moves the player for one slice. Returns true if anything was in the way.
bool slide(Move& move, Gravity gravity);

/// As `slide`, but climbs stairs, and raises a step event so that the client can smooth the view.
void step_slide(Move& move, Gravity gravity);

}  // namespace gentity
