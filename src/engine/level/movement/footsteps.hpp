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

/// A foot comes down when the bob cycle passes 64 or 192.
constexpr bool has_footfall(int from, int to) { return (((from + 64) ^ (to + 64)) & 128) != 0; }

/// How far the bob cycle advances in a millisecond. A cycle of 256 is two footfalls.
constexpr float bob_rate(Gait gait) { return gait == Gait::crouching ? 0.5F : gait == Gait::walking ? 0.3F : 0.4F; }

/// Below this speed, a player with no keys down stands still.
inline constexpr float idle_speed = 5;

/// `gasp` is the parameter of `Event::water_clear`.
void raise_water_events(Move& move, int level_before, int gasp = 0);

}  // namespace gentity
