// Motion as a formula of time, so that the server and its clients agree on where a thing is between frames.
#pragma once

#include <cstdint>

#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity {

class Fields;

/// The first six have Quake 3's numbers; the rest are W:ET's.
enum class TrajectoryType : std::uint8_t {
  stationary,
  interpolate,  ///< Stationary for the server; clients blend between snapshots.
  linear,
  linear_stop,  ///< Linear for `duration`.
  sine,         ///< `delta` is the amplitude and `duration` the period.
  gravity,      ///< Always 800 units/s², whatever `g_gravity` is.
  low_gravity,
  floating,
  paused,
  accelerate,  ///< From rest to `delta`, over `duration`.
  decelerate,  ///< From `delta` to rest, over `duration`.
};

struct Trajectory {
  TrajectoryType type = TrajectoryType::stationary;
  Time time{};  ///< When the entity is at `base`.
  Time duration{};
  Vec3 base;
  Vec3 delta;  ///< Units per second.

  [[nodiscard]] Vec3 position(Time at) const;
  /// The velocity that the original reports, which for sine and the last four types is not the derivative.
  [[nodiscard]] Vec3 velocity(Time at) const;
  /// As `position`, for an angle trajectory: whole turns are dropped before they would cost precision.
  [[nodiscard]] Vec3 angles(Time at) const;

  [[nodiscard]] bool is_stationary() const { return type == TrajectoryType::stationary; }
  void declare(Fields& fields);
};

/// A span in seconds, rounded as the original does.
inline float to_seconds(Time span) { return static_cast<float>(static_cast<double>(span.count()) * 0.001); }

}  // namespace gentity
