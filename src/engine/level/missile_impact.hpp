// The plain ends of a missile's flight, as Quake 3 has them. A game's rules choose among them.
#pragma once

#include "gentity/missile.hpp"

namespace gentity {

/// Restarts the flight just off the surface. The missile does not move for the rest of this frame.
void rebound(Level& level, Entity self, Vec3 velocity, Vec3 normal);

/// Whether the missile bounces off what it hit. It never bounces off what it can hurt.
bool bounces_off(const Level& level, const Missile& missile, const Trace& hit);
void bounce_missile(Level& level, Entity self, const Trace& hit);

/// Deals the missile's direct damage to what it hit, and its splash damage to everything else.
void detonate_missile(Level& level, Entity self, const Trace& hit);

/// Explodes a missile whose fuse has ended.
void explode_in_flight(Level& level, Entity self);

/// Rounds a point to whole numbers toward `anchor`, so that it stays out of the wall that it is on. For negative
/// coordinates Quake 3 is off by one, and so is this.
Vec3 truncated_toward(Vec3 point, Vec3 anchor);

}  // namespace gentity
