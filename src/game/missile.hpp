// The flight that both games' missiles share. What an impact does is for the rules to say.
#pragma once

#include "game/level_state.hpp"
#include "gentity/missile.hpp"

namespace gentity {

/// A shot is dated this long before it was made, so that it has left the muzzle in its first frame.
inline constexpr Time missile_prestep = 50ms;

/// One frame of flight, then the think.
void move_missile(Level& level, Entity self);

/// The velocity at the moment of a hit in this frame, mirrored in the surface.
Vec3 reflected_velocity(const Level& level, const Trajectory& flight, const Trace& hit);

/// Whether a bounce at this speed, off this surface, is the last.
inline bool comes_to_rest(Vec3 velocity, const Trace& hit) {
  return hit.plane.normal.z > 0.2F && length(velocity) < 40;
}

/// Logs what befell a missile, as the cause of what it does next.
void log_flight(Level& level, Entity missile, std::string_view kind, Entity obstacle);

/// The missile is no longer one: it stays where it is, and goes when its event has been seen.
void end_flight(Level& level, Entity missile, Vec3 origin);

/// The missile's splash damage, credited to its parent.
Blast splash_of(const Missile& missile, Entity self, Vec3 center);

// A missile at rest is still tested for contact in every frame. It can sleep as long as nothing solid is near.
void wake_missile(LevelState& state, Entity missile);
void wake_missiles_under(LevelState& state, const Link& solid);
void forget_missile(LevelState& state, Entity missile);

}  // namespace gentity
