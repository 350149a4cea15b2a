// The kinds of movement: walking, falling, swimming and flying. Each slice uses one of them. `scale` is the command's
// `key_scale`, times the game's factor for sprinting or a heavy weapon.
#pragma once

#include "engine/level/movement/velocity.hpp"

namespace gentity {

/// The upward speed that a jump gives, in units a second.
inline constexpr float jump_speed = 270;

/// How well a liquid can be swum in.
struct SwimTuning {
  float speed_share = 0.5F;  ///< The share of the player's speed that is left.
  float acceleration = 4;
};

/// Leaves the ground if the jump key was pressed afresh. The slice then goes on in the air.
bool try_jump(Move& move);

/// `speed_share` is what the posture allows of the player's speed; none for no limit.
void walk(Move& move, float scale, std::optional<float> speed_share);

// The parts of `walk`, for a game that has its own limits.

/// Where the keys push along the ground, with no limit.
WishVelocity walking_wish(Move& move, float scale);
/// The speed that is left to a player who wades in a liquid.
float wading_speed(const Move& move, SwimTuning stroke);
/// Returns false if the player had no level speed, and so stayed in place.
bool walk_toward(Move& move, WishVelocity wish);

void move_through_air(Move& move, float scale);

/// Starts a leap out of waist-deep liquid, if the player faces a ledge.
bool try_water_jump(Move& move);
void continue_water_jump(Move& move);
void swim(Move& move, float scale, SwimTuning stroke = {});

/// `drag` is the share of the speed lost in a second.
void fly(Move& move, float scale, float drag);
/// As `fly`, without its friction.
void steer_flight(Move& move, float scale);

void fly_through_walls(Move& move, float scale);

/// The speed that a corpse loses in a slice, however long that is.
inline constexpr float corpse_drag = 20;
void drag_corpse(Move& move, float loss = corpse_drag);

}  // namespace gentity
