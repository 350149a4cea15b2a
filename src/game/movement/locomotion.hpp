// The ways in which a player gets about. A slice uses one of them.
// `scale` is the command's `key_scale`, times whatever the game makes of sprinting or a heavy weapon.
#pragma once

#include "game/movement/move.hpp"

namespace gentity {

/// How well a liquid can be swum in.
struct Stroke {
  float speed_share = 0.5F;  ///< Of the player's speed.
  float acceleration = 4;
};

/// Leaves the ground if the jump key was pressed afresh. The slice then goes on in the air.
bool try_jump(Move& move);

/// `speed_share` is what the posture allows of the player's speed; none for no limit.
void walk(Move& move, float scale, std::optional<float> speed_share);

void move_through_air(Move& move, float scale);

/// Starts a leap out of waist-deep liquid, if the player faces a ledge.
bool try_water_jump(Move& move);
void continue_water_jump(Move& move);
void swim(Move& move, float scale, Stroke stroke = {});

/// `drag` is the share of the speed lost in a second.
void fly(Move& move, float scale, float drag);

void fly_through_walls(Move& move, float scale);

/// Slows a corpse on the ground, by the same amount however long the slice is.
void drag_corpse(Move& move);

}  // namespace gentity
