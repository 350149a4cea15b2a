// Where points and boxes lie in a map's BSP tree, and what can be seen from there.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "content/geometry.hpp"

namespace gentity {

/// Each is -1 in a wall or outside the map.
struct Place {
  int cluster = -1;
  int area = -1;
};

/// The areas and clusters that an entity's bounds reach, as the engine records them when it links the entity.
struct Footprint {
  int first_area = -1;
  int second_area = -1;
  std::array<int, 16> clusters{};  ///< May repeat.
  int cluster_count = 0;
  int overflow_cluster = 0;  ///< If the list is full, that of the last open leaf; else 0.
};

/// A map without a tree is one cluster and one area.
class Visibility {
 public:
  explicit Visibility(const BspTree& tree);

  [[nodiscard]] Place place_of(Vec3 point) const;
  [[nodiscard]] Footprint footprint_of(const Bounds& box) const;
  /// Whether cluster `to` is potentially visible. A viewer in cluster -1 sees what cluster 0 does.
  [[nodiscard]] bool sees(int from, int to) const;
  [[nodiscard]] int area_count() const { return area_count_; }

 private:
  std::vector<BspNode> nodes_;
  std::vector<Place> leaves_;
  std::size_t row_bytes_;
  std::vector<std::uint8_t> rows_;
  int area_count_ = 1;
};

struct SidesReached {
  bool front = false;
  bool back = false;
};

/// The axis along which a normal is exactly +1, or 3. The engine treats such planes apart.
int axis_of(Vec3 normal);
/// A box always reaches at least one side.
SidesReached sides_reached(const Bounds& box, const Plane& plane);

}  // namespace gentity
