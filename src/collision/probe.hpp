// A sweep in the form in which it is tested.
#pragma once

#include <algorithm>

#include "gentity/trace.hpp"

namespace gentity {

/// One comparison with this replaces three that the processor would have to predict.
inline float longest_side(Vec3 vector) {
  return std::max(std::max(std::fabs(vector.x), std::fabs(vector.y)), std::fabs(vector.z));
}

/// The box is centred on the moving point. A plane then moves out by the box's reach along its normal.
struct Probe {
  Vec3 start;
  Vec3 end;
  Vec3 half_size;
  Contents mask = 0;

  [[nodiscard]] bool is_ray() const { return longest_side(half_size) == 0; }
  [[nodiscard]] bool is_stationary() const { return longest_side(end - start) == 0; }
  [[nodiscard]] Bounds swept_bounds() const { return {min(start, end) - half_size, max(start, end) + half_size}; }
};

inline Probe probe_of(const Sweep& sweep) {
  const Vec3 middle = center(sweep.box);
  return {sweep.start + middle, sweep.end + middle, sweep.box.maxs - middle, sweep.mask};
}

/// The arithmetic of a trace holds for numbers up to this size.
inline constexpr float largest_coordinate = 1e32F;

inline bool is_computable(const Probe& probe) {
  const Vec3 size = abs(probe.start) + abs(probe.end) + abs(probe.half_size);
  return size.x + size.y + size.z < largest_coordinate;
}

/// From the caller's own start and end, not the centred ones.
inline Vec3 point_at(const Sweep& sweep, float fraction) {
  return fraction == 1 ? sweep.end : sweep.start + (sweep.end - sweep.start) * fraction;
}

}  // namespace gentity
