#include "gentity/trajectory.hpp"

#include <algorithm>
#include <numbers>

#include "engine/core/rounded_sine.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {
namespace {

constexpr float gravity = 800;
constexpr float low_gravity = 240;
constexpr float floating_gravity = 160;

/// About 17 minutes. Until then the original's float arithmetic is followed; later it would begin to stutter.
constexpr Time precise_span{1 << 20};

/// How far a sine trajectory is into its period, in radians.
double phase(const Trajectory& wave, Time at) {
  if (wave.duration == 0ms) return 0;
  Time elapsed = at - wave.time;
  if (elapsed > precise_span) elapsed %= wave.duration;
  return static_cast<float>(elapsed.count()) / static_cast<float>(wave.duration.count()) * std::numbers::pi * 2;
}

Vec3 fallen(const Trajectory& flight, float seconds, double pull) {
  Vec3 point = flight.base + flight.delta * seconds;
  point.z = static_cast<float>(point.z - 0.5 * pull * seconds * seconds);
  return point;
}

/// How far a steady change of speed between rest and `delta` has moved the entity.
Vec3 ramp(const Trajectory& move, float seconds) {
  if (move.duration == 0ms) return {};
  const float acceleration = length(move.delta) / to_seconds(move.duration);
  return normalized(move.delta) * (0.5F * acceleration * seconds * seconds);
}

}  // namespace

Vec3 Trajectory::position(Time at) const {
  if (type == TrajectoryType::sine) return base + delta * rounded_sine(phase(*this, at));
  const float seconds = to_seconds(at - time);
  const auto capped = [&] { return to_seconds(std::min(at - time, duration)); };
  switch (type) {
    case TrajectoryType::linear: return base + delta * seconds;
    case TrajectoryType::linear_stop: return base + delta * std::max(capped(), 0.0F);
    case TrajectoryType::gravity: return fallen(*this, seconds, gravity);
    case TrajectoryType::low_gravity: return fallen(*this, seconds, low_gravity);
    // A floating object sinks at a steady rate: the original does not square the time here.
    case TrajectoryType::floating: return base + delta * seconds - Vec3{0, 0, 0.5F * floating_gravity * seconds};
    case TrajectoryType::accelerate: return base + ramp(*this, capped());
    case TrajectoryType::decelerate: return base + delta * capped() - ramp(*this, capped());
    default: return base;
  }
}

Vec3 Trajectory::velocity(Time at) const {
  const float seconds = to_seconds(at - time);
  const bool over = at > time + duration;
  switch (type) {
    case TrajectoryType::linear: return delta;
    case TrajectoryType::linear_stop: return over ? Vec3{} : delta;
    case TrajectoryType::sine: return delta * (0.5F * static_cast<float>(cosine(phase(*this, at))));
    case TrajectoryType::gravity: return delta - Vec3{0, 0, gravity * seconds};
    case TrajectoryType::low_gravity: return delta - Vec3{0, 0, low_gravity * seconds};
    case TrajectoryType::floating: return delta - Vec3{0, 0, floating_gravity * seconds};
    case TrajectoryType::accelerate: return over ? Vec3{} : delta * (seconds * seconds);
    case TrajectoryType::decelerate: return over ? Vec3{} : delta * seconds;
    default: return {};
  }
}

Vec3 Trajectory::angles(Time at) const {
  if (type != TrajectoryType::linear || at - time <= precise_span) return position(at);
  const double seconds = static_cast<double>((at - time).count()) * 0.001;
  const auto turned = [&](int axis) { return static_cast<float>(std::fmod(base[axis] + delta[axis] * seconds, 360)); };
  return {turned(0), turned(1), turned(2)};
}

}  // namespace gentity
