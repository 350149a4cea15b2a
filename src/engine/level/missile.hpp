// The flight that both games' missiles share. What an impact does is for the rules to say.
#pragma once

#include "gentity/level.hpp"
#include "gentity/missile.hpp"

namespace gentity {

class SolidMoves;

/// A shot is dated this long before it was made, so that it has left the muzzle in its first frame.
inline constexpr Time missile_prestep = 50ms;

/// Runs a missile's turn: the pushes of the solids that have moved in this frame, one frame of flight, and the think.
void move_missile(Level& level, Entity self, const SolidMoves& moves);

/// Moves a missile and its whole trajectory, so that it is at `origin`, and links it.
void shift_missile(Level& level, Entity self, Vec3 origin);

/// The velocity at the moment of a hit in this frame, mirrored in the surface.
Vec3 reflected_velocity(const Level& level, const Trajectory& flight, const Trace& hit);

/// Whether a bounce at this speed, off this surface, is the last.
inline bool comes_to_rest(Vec3 velocity, const Trace& hit) {
  return hit.plane.normal.z > 0.2F && length(velocity) < 40;
}

/// Logs what happened to a missile, as the cause of what it does next.
void log_flight(Level& level, Entity missile, std::string_view kind, Entity obstacle);

/// Makes a missile an ordinary entity at `origin`, which is freed when its event has been seen.
void end_flight(Level& level, Entity missile, Vec3 origin);

/// The missile's splash damage, credited to its parent.
Blast splash_of(const Missile& missile, Entity self, Vec3 center);

/// Ends a missile's motion. If a mover runs into it later, `Rules::run_over` decides what becomes of it.
void stick_missile(Level& level, Entity self);

/// Whether the solid is a mover, or any other brush entity, which a script or a parent can move.
bool can_move(const Level& level, Entity solid);

}  // namespace gentity
