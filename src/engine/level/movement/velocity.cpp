#include "engine/level/movement/velocity.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace gentity {
namespace {

constexpr float overclip = 1.001F;
constexpr double full_key = 127;

/// Flushes denormal components to zero, as the stock server's processor does. It matters because each slice on the
/// ground leaves a thousandth of the vertical speed, and whether a player still rises decides if they climb a step.
Vec3 flushed(Vec3 v, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::plain) return v;
  const auto flush = [](float value) { return std::fabs(value) < std::numeric_limits<float>::min() ? 0 : value; };
  return {flush(v.x), flush(v.y), flush(v.z)};
}

}  // namespace

WishVelocity wish_along(Vec3 push, float scale, Arithmetic arithmetic) {
  const float size =
      arithmetic == Arithmetic::plain ? length(push) : std::sqrt((push.x * push.x + push.z * push.z) + push.y * push.y);
  return {size == 0 ? push : flushed(push * (1 / size), arithmetic), size * scale};
}

Vec3 direction_of(Vec3 v, Arithmetic arithmetic) { return wish_along(v, 1, arithmetic).direction; }

float key_scale(const Command& command, int speed, Arithmetic arithmetic) {
  const int forward = std::abs(command.forward);
  const int right = std::abs(command.right);
  const int up = std::abs(command.up);
  const int strongest = std::max({forward, right, up});
  if (strongest == 0) return 0;
  const float total = std::sqrt(static_cast<float>(forward * forward + right * right + up * up));
  const float most = static_cast<float>(speed) * static_cast<float>(strongest);
  if (arithmetic == Arithmetic::plain) return most / (static_cast<float>(full_key) * total);
  return static_cast<float>(most / (full_key * total));
}

Vec3 clipped(Vec3 velocity, Vec3 normal, Arithmetic arithmetic) {
  const float along = dot(velocity, normal);
  return flushed(velocity - normal * (along < 0 ? along * overclip : along / overclip), arithmetic);
}

bool is_skidding(const Move& move) {
  return (move.slice.footing.surface_flags & surface::slick) != 0 || move.flagged(move_flag::knockback);
}

float friction_loss(const Move& move, float speed, float drag) {
  const float seconds = move.slice.seconds;
  const auto lost_at = [&](float of_speed, float rate) {
    return move.tuning.arithmetic == Arithmetic::plain ? of_speed * rate * seconds : of_speed * (rate * seconds);
  };
  const int water_level = move.result.water_level;
  float loss = 0;
  if (move.slice.footing.walking && water_level <= 1 && !is_skidding(move)) {
    loss += lost_at(std::max(speed, stopping_speed), ground_friction);
  }
  loss += speed * static_cast<float>(water_level) * seconds;
  return loss + lost_at(speed, drag);
}

void apply_friction(Move& move, float drag) {
  Vec3& velocity = move.player.velocity;
  const bool walking = move.slice.footing.walking;
  const float speed = length({velocity.x, velocity.y, walking ? 0 : velocity.z});
  if (speed < 1) {
    velocity.x = velocity.y = 0;
    return;
  }
  const float loss = friction_loss(move, speed, drag);
  velocity = flushed(velocity * (std::max(speed - loss, 0.0F) / speed), move.tuning.arithmetic);
}

void accelerate(Move& move, WishVelocity wish, float rate) {
  Vec3& velocity = move.player.velocity;
  const float most = rate * move.slice.seconds * wish.speed;
  if (!move.tuning.strafe_jumping) {
    const WishVelocity change = wish_along(wish.direction * wish.speed - velocity, 1, move.tuning.arithmetic);
    velocity += change.direction * std::min(most, change.speed);
    return;
  }
  // Only the speed along the wish is limited, which is why turning into a strafe gains speed.
  const float level_part = velocity.x * wish.direction.x + velocity.y * wish.direction.y;
  const float upright_part = velocity.z * wish.direction.z;
  const float missing = move.tuning.arithmetic == Arithmetic::plain ? wish.speed - (level_part + upright_part)
                                                                    : (wish.speed - upright_part) - level_part;
  if (missing > 0) velocity += wish.direction * std::min(most, missing);
}

}  // namespace gentity
