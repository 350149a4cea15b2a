// W:ET's coarse height map, by which missiles leave through the sky and come back.
#pragma once

#include <vector>

#include "gentity/math.hpp"

namespace gentity {

class TraceMap {
 public:
  static constexpr float unknown_sky = 65536;

  /// The height of the sky over a point, or `unknown_sky`.
  [[nodiscard]] float sky_height(Vec3 point) const;
  /// The least ground height of the whole map.
  [[nodiscard]] float floor() const;
  /// Whether a point lies within the worldspawn's `mapcoordsmins` and `mapcoordsmaxs`, seen from above.
  [[nodiscard]] bool covers(Vec3 point) const;
};

}  // namespace gentity
