#include "gentity/math.hpp"

#include <numbers>

#include "engine/core/axes.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {
namespace {

SineAndCosine turn(float degrees) {
  if (degrees == 0) return {degrees, 1};
  const auto radians = static_cast<float>(degrees * (2 * std::numbers::pi / 360));
  return {sine(radians), cosine(radians)};
}

/// The angle of the point (x, y), in degrees from 0 up to 360.
float bearing(float y, float x) {
  const auto degrees = static_cast<float>(arc_tangent(y, x) * 180 / std::numbers::pi);
  return degrees < 0 ? degrees + 360 : degrees;
}

}  // namespace

Axes axes_of(Vec3 angles) { return axes_from(turn(angles.x), turn(angles.y), turn(angles.z)); }

Vec3 angles_of(Vec3 direction) {
  if (direction.x == 0 && direction.y == 0) return {direction.z > 0 ? -90.0F : -270.0F, 0, 0};
  const float level = std::sqrt(direction.x * direction.x + direction.y * direction.y);
  return {-bearing(direction.z, level), bearing(direction.y, direction.x), 0};
}

}  // namespace gentity
