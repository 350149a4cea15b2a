// Vectors, boxes and angles. Z is up. Angles are degrees, ordered pitch, yaw, roll; positive pitch looks down.
// Each operation rounds in the order that the original games do, so do not regroup the sums.
#pragma once

#include <cmath>

namespace gentity {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(Vec3 v, float scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& v, float scale) { return v = v * scale; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z}; }
inline Vec3 abs(Vec3 v) { return {std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)}; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }

/// A zero vector stays zero.
inline Vec3 normalized(Vec3 v) {
  const float size = length(v);
  return size == 0 ? v : v * (1 / size);
}

/// Rounds toward zero, as a cast does, but is safe for any value: beyond ±2e9 it saturates, and NaN gives the lower
/// end.
constexpr int to_int(float value) {
  constexpr float limit = 2e9F;
  return static_cast<int>(value > -limit ? (value < limit ? value : limit) : -limit);
}

/// Rounds each component toward zero: the original's "snap", which makes a vector cheap to send.
constexpr Vec3 truncated(Vec3 v) {
  return {static_cast<float>(to_int(v.x)), static_cast<float>(to_int(v.y)), static_cast<float>(to_int(v.z))};
}

struct Bounds {
  Vec3 mins;
  Vec3 maxs;

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

constexpr Bounds operator+(const Bounds& box, Vec3 offset) { return {box.mins + offset, box.maxs + offset}; }
constexpr Bounds merged(const Bounds& a, const Bounds& b) { return {min(a.mins, b.mins), max(a.maxs, b.maxs)}; }
constexpr Vec3 center(const Bounds& box) { return (box.mins + box.maxs) * 0.5F; }

constexpr Bounds grown(const Bounds& box, float margin) {
  return {box.mins - Vec3{margin, margin, margin}, box.maxs + Vec3{margin, margin, margin}};
}

/// Boxes that only touch count as overlapping.
constexpr bool overlap(const Bounds& a, const Bounds& b) {
  return a.mins.x <= b.maxs.x && a.maxs.x >= b.mins.x && a.mins.y <= b.maxs.y && a.maxs.y >= b.mins.y &&
         a.mins.z <= b.maxs.z && a.maxs.z >= b.mins.z;
}

/// A point p is in front when `dot(normal, p) > dist`.
struct Plane {
  Vec3 normal;
  float dist = 0;

  friend constexpr bool operator==(const Plane&, const Plane&) = default;
};

struct Axes {
  Vec3 forward;
  Vec3 right;
  Vec3 up;
};

Axes axes_of(Vec3 angles);

/// The angles that look along a direction, with no roll.
Vec3 angles_of(Vec3 direction);

}  // namespace gentity
