// W:ET's coarse height map, by which missiles leave through the sky and come back.
#pragma once

#include <string_view>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

class TraceMap {
 public:
  static constexpr float unknown_sky = 65536;

  /// Reads a `_tracemap.tga`, which spans the worldspawn's `mapcoordsmins` to its `mapcoordsmaxs`.
  /// Throws `InputError`.
  TraceMap(std::string_view bytes, std::string_view file, Vec3 top_left, Vec3 bottom_right);

  /// The height of the sky over a point, or `unknown_sky`.
  [[nodiscard]] float sky_height(Vec3 point) const;
  /// The least ground height of the whole map.
  [[nodiscard]] float floor() const;
  /// Whether a point lies within the worldspawn's `mapcoordsmins` and `mapcoordsmaxs`, seen from above.
  [[nodiscard]] bool covers(Vec3 point) const;

 private:
  Vec3 top_left_;
  Vec3 bottom_right_;
  float floor_ = 0;
  std::vector<float> sky_;  ///< In the file's order: the row at `bottom_right_` comes first.
};

}  // namespace gentity
