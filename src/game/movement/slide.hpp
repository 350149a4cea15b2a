// Carries the player along their velocity for a slice, gliding along whatever is in the way.
#pragma once

#include <cstdint>

#include "game/movement/move.hpp"

namespace gentity {

enum class Gravity : std::uint8_t { off, on };

/// True if anything was in the way.
bool slide(Move& move, Gravity gravity);

/// As `slide`, but climbs stairs, and raises a step event so that the client can smooth the view.
void step_slide(Move& move, Gravity gravity);

}  // namespace gentity
