// A sweep in the form in which it is tested, which the rest of this layer calls a probe.
#pragma once

#include "engine/collision/four_floats.hpp"
#include "gentity/trace.hpp"

namespace gentity {

/// The box is centred on the moving point. A plane then moves out by the box's reach along its normal.
struct PreparedSweep {
  FourFloats start{};
  FourFloats end{};
  FourFloats half_size{};
  Contents mask = 0;

  [[nodiscard]] bool is_ray() const { return is_zero(half_size); }
  [[nodiscard]] bool is_stationary() const { return is_zero(end - start); }

  // The corners of all that the box sweeps.
  [[nodiscard]] FourFloats low() const { return min(start, end) - half_size; }
  [[nodiscard]] FourFloats high() const { return max(start, end) + half_size; }
  [[nodiscard]] Bounds swept_bounds() const { return {vec3_of(low()), vec3_of(high())}; }
};

inline PreparedSweep prepare_sweep(const Sweep& sweep) {
  const auto [mins, maxs] = corners_of(sweep.box);
  const FourFloats middle = (mins + maxs) * 0.5F;
  return {four_of(sweep.start) + middle, four_of(sweep.end) + middle, maxs - middle, sweep.mask};
}

/// The arithmetic of a trace holds for numbers up to this size.
inline constexpr float largest_coordinate = 1e32F;

inline bool is_computable(const PreparedSweep& probe) {
  return bits(abs(probe.start) + abs(probe.end) + abs(probe.half_size) < largest_coordinate) == 0b1111;
}

/// The point at a fraction of the move, from the caller's own start and end and not the centred ones.
inline Vec3 point_at(const Sweep& sweep, float fraction) {
  const FourFloats start = four_of(sweep.start);
  const FourFloats end = four_of(sweep.end);
  const FourFloats share = FourFloats{fraction, fraction, fraction, fraction};
  return vec3_of(share == 1 ? end : start + (end - start) * share);
}

}  // namespace gentity
