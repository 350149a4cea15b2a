// The sounds of movement: footsteps, splashes, and entering and leaving liquid.
#pragma once

#include <cstdint>

#include "engine/level/movement/move.hpp"

namespace gentity {

/// What the legs are doing, for the game to animate.
enum class Gait : std::uint8_t { airborne, coasting, idle, crouching, walking, running };

/// The footstep event for a surface, or `Event::none` for a silent one. Raising `none` still takes a place in the event
/// ring, as clients expect.
Event footstep_on(SurfaceFlags surface_flags);

/// Advances the bob cycle, and raises an event at each footfall. Without `loud_feet`, only liquids are heard.
Gait update_footsteps(Move& move, bool loud_feet);

void raise_water_events(Move& move, int level_before);

}  // namespace gentity
