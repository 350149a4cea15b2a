// Small pieces of geometry that the files of this layer share.
#pragma once

#include <array>

#include "engine/level/movement/terrain.hpp"

namespace gentity::nav {

inline constexpr float radians_per_degree = 3.14159265F / 180;

constexpr Vec3 up(float height) { return {0, 0, height}; }
inline float flat_distance(Vec3 a, Vec3 b) { return length(flat(a - b)); }
/// The horizontal direction a quarter turn clockwise.
constexpr Vec3 right_of(Vec3 direction) { return {direction.y, -direction.x, 0}; }

constexpr Bounds bounds_of(Vec3 a, Vec3 b) { return {min(a, b), max(a, b)}; }
constexpr Bounds around(Vec3 point, float reach) { return grown({point, point}, reach); }
constexpr Vec3 nearest_in(const Bounds& box, Vec3 point) { return min(max(point, box.mins), box.maxs); }
inline float distance_to(const Bounds& box, Vec3 point) { return length(nearest_in(box, point) - point); }
/// The origins at which a body overlaps `box`.
constexpr Bounds origins_touching(const Bounds& box, const Bounds& body) {
  return {box.mins - body.maxs, box.maxs - body.mins};
}

inline constexpr std::uint8_t compass_points = 8;
/// The steps to a cell's eight neighbours, anticlockwise from east.
inline constexpr std::array<Vec3, compass_points> compass{
    {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}}};

/// The point itself if a player's origin can be there, or else the nearest of a few places above and beside it. So a
/// point on a floor or a wall gives the origin of a player who stands at it.
Vec3 free_origin_near(Vec3 point, const auto& is_free) {
  for (const float aside : {0.0F, 10.0F, 20.0F}) {
    for (const float rise : {0.0F, 1.0F, 9.0F, 25.0F, 44.0F}) {
      for (const Vec3 direction : compass) {
        if (const Vec3 place = point + direction * aside + up(rise); is_free(place)) return place;
        if (aside == 0) break;
      }
    }
  }
  return point;
}

}  // namespace gentity::nav
