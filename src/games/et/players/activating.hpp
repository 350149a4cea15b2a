// What a player's activate key reaches.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Traces from the leant eye along the view. It meets what has any of these contents, triggers included, but not the
/// triggers that only mark a place.
Trace trace_view(const Level& level, Entity player, float range, Contents wanted);

/// A standing player has pressed the key.
void press_activate(Level& level, Entity player);

/// For a standing player, at the end of a frame: a covert ops who holds the key takes a body's uniform.
void hold_activate(Level& level, Entity player);

}  // namespace gentity::et
