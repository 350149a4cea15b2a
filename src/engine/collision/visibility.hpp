// Where points and boxes lie in a map's BSP tree, and what can be seen from there.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/content/geometry.hpp"

namespace gentity {

/// The PVS cluster and the area of a BSP leaf. Each is -1 in a wall or outside the map.
struct LeafLocation {
  int cluster = -1;
  int area = -1;
};

/// The areas and clusters that an entity's bounds reach, as the engine records them when it links the entity.
struct PvsFootprint {
  int first_area = -1;
  int second_area = -1;
  std::array<int, 16> clusters{};  ///< May repeat.
  int cluster_count = 0;
  int overflow_cluster = 0;  ///< If the list is full, the cluster of the last open leaf; else 0.
};

/// A map's PVS and areas. A map without a tree is one cluster and one area.
class Visibility {
 public:
  explicit Visibility(const BspTree& tree);

  [[nodiscard]] LeafLocation place_of(Vec3 point) const;
  [[nodiscard]] PvsFootprint footprint_of(const Bounds& box) const;
  /// Whether cluster `to` is potentially visible. A viewer in cluster -1 sees what cluster 0 does.
  [[nodiscard]] bool sees(int from, int to) const;
  [[nodiscard]] int area_count() const { return area_count_; }

 private:
  std::vector<BspNode> nodes_;
  std::vector<LeafLocation> leaves_;
  std::size_t row_bytes_;
  std::vector<std::uint8_t> rows_;
  int area_count_ = 1;
};

struct SidesReached {
  bool front = false;
  bool back = false;
};

/// The axis along which a normal is exactly +1, or 3. The engine has a special case for such planes.
int axis_of(Vec3 normal);
/// The sides of a plane that a box reaches; always at least one.
SidesReached sides_reached(const Bounds& box, const Plane& plane);

}  // namespace gentity
