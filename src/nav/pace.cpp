#include "nav/pace.hpp"

#include <algorithm>

#include "gentity/exact_math.hpp"
#include "gentity/trajectory.hpp"
#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

constexpr float full_key = 127;

}  // namespace

std::int8_t key_of_share(float share) {
  return static_cast<std::int8_t>(std::lround(std::clamp(share, -1.0F, 1.0F) * full_key));
}

Pace pace_of(const Command& command, const PlayerState& player, bool floats) {
  const float yaw = short_to_angle((command.angles[1] + player.delta_angles[1]) & 65535) * radians_per_degree;
  const Vec3 forward{cosine(yaw), sine(yaw), 0};
  const Vec3 keys{static_cast<float>(command.forward), static_cast<float>(command.right),
                  floats ? static_cast<float>(command.up) : 0};
  const float share = std::max({std::fabs(keys.x), std::fabs(keys.y), std::fabs(keys.z)}) / full_key;
  return {.wish = normalized(forward * keys.x + right_of(forward) * keys.y + up(keys.z)) * share,
          .up = floats ? std::int8_t{0} : command.up,
          .floats = floats};
}

void press_keys(Command& command, const Pace& pace, Vec3 forward) {
  const Vec3 level = normalized(flat(forward));
  Vec3 keys{dot(pace.wish, level), dot(pace.wish, right_of(level)), 0};
  if (pace.floats) {
    // A swimmer's forward key pushes along the view, and the up key makes good its slope.
    keys.x /= std::max(length(flat(forward)), 0.2F);
    keys.z = pace.wish.z - keys.x * forward.z;
  }
  const float largest = std::max({std::fabs(keys.x), std::fabs(keys.y), std::fabs(keys.z)});
  if (largest > 0) keys *= std::min(length(pace.wish), 1.0F) / largest;
  command.forward = key_of_share(keys.x);
  command.right = key_of_share(keys.y);
  command.up = pace.up != 0 ? pace.up : key_of_share(keys.z);
}

Vec3 wish_to_reach(Vec3 from, Vec3 wanted, float rate, float seconds) {
  const Vec3 change = wanted - from;
  const Vec3 direction = normalized(change);
  const float size = length(change);
  return direction * std::max(size / (rate * seconds), size + dot(from, direction));
}

Vec3 wish_on_ground(Vec3 velocity, Vec3 wanted, float seconds) {
  const float now = length(velocity);
  const float after_friction = std::max(now - std::max(now, 100.0F) * 6 * seconds, 0.0F);
  return wish_to_reach(normalized(velocity) * after_friction, wanted, 10, seconds);
}

Vec3 push_toward(const PlayerState& player, Vec3 wanted, Time span) {
  const float seconds = std::max(to_seconds(span), 0.001F);
  const bool has_grip = player.ground && (player.move_flags & move_flag::knockback) == 0;
  const Vec3 velocity = flat(player.velocity);
  const Vec3 wish = has_grip ? wish_on_ground(velocity, wanted, seconds) : wish_to_reach(velocity, wanted, 1, seconds);
  return wish * (1 / std::max({length(wish), static_cast<float>(player.speed), 1.0F}));
}

}  // namespace gentity::nav
