// The arithmetic that changes a player's velocity: friction, acceleration and turning aside at a surface.
//
// The grouping of `Arithmetic::regrouped` was found by comparing answers. Do not rearrange the sums in this folder.
#pragma once

#include "engine/level/movement/move.hpp"

namespace gentity {

/// Below this speed, friction takes as much as it would at it, so that a player comes to a stop.
inline constexpr float stopping_speed = 100;
/// The share of the speed that the ground takes in a second.
inline constexpr float ground_friction = 6;

/// Where the keys push, as a unit or zero vector, and up to what speed.
struct WishVelocity {
  Vec3 direction;
  float speed = 0;
};

/// As `normalized`, to the stock game's last bit.
Vec3 direction_of(Vec3 v, Arithmetic arithmetic = Arithmetic::regrouped);

/// The wished velocity along `push`. Its speed is the length of `push` times `scale`.
WishVelocity wish_along(Vec3 push, float scale, Arithmetic arithmetic);

/// The factor that turns the move keys' values into a speed, such that a diagonal is no faster. The up key always
/// counts.
float key_scale(const Command& command, int speed, Arithmetic arithmetic = Arithmetic::regrouped);

/// Removes the velocity's component along `normal`, and a little more, so that the next trace leads away from the
/// surface.
Vec3 clipped(Vec3 velocity, Vec3 normal, Arithmetic arithmetic);

/// Whether the ground gives no grip: it is slick, or the player was knocked back.
bool is_skidding(const Move& move);

/// Applies the friction of the ground and of liquids. `drag` is a further share of the speed lost in a second.
void apply_friction(Move& move, float drag = 0);
/// The speed that `apply_friction` takes from a player who moves at `speed`.
float friction_loss(const Move& move, float speed, float drag);

/// `rate` is how many times the wished speed is gained in a second.
void accelerate(Move& move, WishVelocity wish, float rate);

}  // namespace gentity
