#include "engine/level/movement/locomotion.hpp"

#include <algorithm>

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/slide.hpp"
#include "engine/level/movement/velocity.hpp"

namespace gentity {
namespace {

// Accelerations, as multiples of the wished speed gained in a second.
constexpr float ground_acceleration = 10;
constexpr float air_acceleration = 1;
constexpr float flying_acceleration = 8;

// Speeds, in units a second.
constexpr float sinking_speed = 60;
constexpr float water_jump_forward_speed = 200;
constexpr float water_jump_upward_speed = 350;

constexpr int water_jump_ms = 2000;
constexpr float noclip_friction = 1.5F * ground_friction;

Vec3 key_push(const Command& command, Vec3 forward, Vec3 right) {
  return forward * static_cast<float>(command.forward) + right * static_cast<float>(command.right);
}

/// The direction in which the keys push a swimming or flying player: along the view, with the up key pushing straight
/// up.
Vec3 free_push(Move& move, float scale) {
  const bool scales_first = move.tuning.arithmetic == Arithmetic::plain;
  const float first = scales_first ? scale : 1;
  Vec3 push = key_push(move.command, move.view().forward * first, move.view().right * first);
  push.z += first * static_cast<float>(move.command.up);
  return scales_first ? push : push * scale;
}

float fall_in_slice(const Move& move) { return static_cast<float>(move.player.gravity) * move.slice.seconds; }

Vec3 level_direction(const Move& move, Vec3 v) { return direction_of(flat(v), move.tuning.arithmetic); }

Vec3 clipped_to_ground(const Move& move, Vec3 v) {
  return clipped(v, move.slice.footing.normal, move.tuning.arithmetic);
}

Vec3 along_ground(const Move& move, Vec3 v) { return direction_of(clipped_to_ground(move, v), move.tuning.arithmetic); }

/// Turns the velocity along the ground at its full speed. So a fall that ends just above the floor bounces.
void follow_ground(Move& move) {
  Vec3& velocity = move.player.velocity;
  velocity = along_ground(move, velocity) * length(velocity);
}

WishVelocity airborne_wish(Move& move, float scale) {
  if (move.command.forward == 0 && move.command.right == 0) return {};
  const Vec3 forward = level_direction(move, move.view().forward);
  const Vec3 right = level_direction(move, move.view().right);
  return wish_along(key_push(move.command, forward, right), scale, move.tuning.arithmetic);
}

bool faces_a_ledge(Move& move) {
  constexpr float reach = 30;
  constexpr float ledge_height = 4;
  constexpr float headroom = 16;
  Vec3 point = move.player.origin + level_direction(move, move.view().forward) * reach;
  point.z += ledge_height;
  if (move.contents_at(point, contents::solid) == 0) return false;
  point.z += headroom;
  return move.contents_at(point, move.tuning.blocks_water_jump) == 0;
}

}  // namespace

bool try_jump(Move& move) {
  if (move.flagged(move_flag::respawned) || move.command.up < least_jump_key) return false;
  if (move.flagged(move_flag::jump_held)) {
    move.command.up = 0;  // So that holding the key does not slow the run.
    return false;
  }
  leave_ground(move);
  move.set_flag(move_flag::jump_held, true);
  move.player.velocity.z = jump_speed;
  if (move.tuning.jump_event) move.player.events.raise(Event::jump);
  return true;
}

WishVelocity walking_wish(Move& move, float scale) {
  if (move.command.forward == 0 && move.command.right == 0) return {};
  const Vec3 forward = along_ground(move, flat(move.view().forward));
  const Vec3 right = along_ground(move, flat(move.view().right));
  return wish_along(key_push(move.command, forward, right), scale, move.tuning.arithmetic);
}

float wading_speed(const Move& move, SwimTuning stroke) {
  const float depth = static_cast<float>(move.result.water_level) / 3;
  return static_cast<float>(move.player.speed) * (1 - (1 - stroke.speed_share) * depth);
}

void walk(Move& move, float scale, std::optional<float> speed_share) {
  WishVelocity wish = walking_wish(move, scale);
  if (speed_share) wish.speed = std::min(wish.speed, static_cast<float>(move.player.speed) * *speed_share);
  if (move.result.water_level > 0) wish.speed = std::min(wish.speed, wading_speed(move, {}));
  walk_toward(move, wish);
}

bool walk_toward(Move& move, WishVelocity wish) {
  Vec3& velocity = move.player.velocity;
  apply_friction(move);
  const bool skidding = is_skidding(move);
  accelerate(move, wish, skidding ? air_acceleration : ground_acceleration);
  if (skidding) velocity.z -= fall_in_slice(move);
  if (!move.tuning.vertical_overbounce) {
    const Vec3 along = clipped_to_ground(move, velocity);
    if (along.x == 0 && along.y == 0) {
      velocity = along;
      return false;
    }
  }
  follow_ground(move);
  if (velocity.x == 0 && velocity.y == 0) return false;
  step_slide(move, Gravity::off);
  return true;
}

void move_through_air(Move& move, float scale) {
  apply_friction(move);
  accelerate(move, airborne_wish(move, scale), air_acceleration);
  if (move.slice.footing.on_plane) move.player.velocity = clipped_to_ground(move, move.player.velocity);
  step_slide(move, Gravity::on);
}

bool try_water_jump(Move& move) {
  PlayerState& player = move.player;
  if (player.move_time != 0 || move.result.water_level != 2 || !faces_a_ledge(move)) return false;
  player.velocity = move.view().forward * water_jump_forward_speed;
  player.velocity.z = water_jump_upward_speed;
  move.set_flag(move_flag::water_jump, true);
  player.move_time = water_jump_ms;
  return true;
}

void continue_water_jump(Move& move) {
  PlayerState& player = move.player;
  step_slide(move, Gravity::on);
  player.velocity.z -= fall_in_slice(move);  // A second time, as in the original.
  if (player.velocity.z < 0) {
    move.set_flag(move_flag::timed, false);
    player.move_time = 0;
  }
}

void swim(Move& move, float scale, SwimTuning stroke) {
  apply_friction(move);
  WishVelocity wish =
      wish_along(scale == 0 ? Vec3{0, 0, -sinking_speed} : free_push(move, scale), 1, move.tuning.arithmetic);
  wish.speed = std::min(wish.speed, static_cast<float>(move.player.speed) * stroke.speed_share);
  accelerate(move, wish, stroke.acceleration);
  const GroundContact& footing = move.slice.footing;
  if (footing.on_plane && dot(move.player.velocity, footing.normal) < 0) follow_ground(move);
  slide(move, Gravity::off);
}

void fly(Move& move, float scale, float drag) {
  apply_friction(move, drag);
  steer_flight(move, scale);
}

void steer_flight(Move& move, float scale) {
  const Vec3 push = scale == 0 ? Vec3{} : free_push(move, scale);
  accelerate(move, wish_along(push, 1, move.tuning.arithmetic), flying_acceleration);
  step_slide(move, Gravity::off);
}

void fly_through_walls(Move& move, float scale) {
  PlayerState& player = move.player;
  player.view_height = move.tuning.standing.view_height;
  const float speed = length(player.velocity);
  if (speed < 1) {
    player.velocity = {};
  } else {
    const float loss = std::max(speed, stopping_speed) * noclip_friction * move.slice.seconds;
    player.velocity *= std::max(speed - loss, 0.0F) / speed;
  }
  accelerate(move, wish_along(free_push(move, 1), scale, move.tuning.arithmetic), ground_acceleration);
  player.origin += player.velocity * move.slice.seconds;
}

void drag_corpse(Move& move, float loss) {
  if (!move.slice.footing.walking) return;
  Vec3& velocity = move.player.velocity;
  const float speed = length(velocity) - loss;
  velocity = speed > 0 ? direction_of(velocity, move.tuning.arithmetic) * speed : Vec3{};
}

}  // namespace gentity
