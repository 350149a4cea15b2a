#include "engine/collision/visibility.hpp"

#include <algorithm>
#include <limits>

namespace gentity {
namespace {

constexpr int max_footprint_leaves = 128;

void add_leaf(PvsFootprint& footprint, LeafLocation leaf) {
  if (leaf.area != -1) {
    const bool is_first = footprint.first_area == -1 || footprint.first_area == leaf.area;
    (is_first ? footprint.first_area : footprint.second_area) = leaf.area;
  }
  if (leaf.cluster != -1 && footprint.cluster_count < std::ssize(footprint.clusters)) {
    footprint.clusters[footprint.cluster_count++] = leaf.cluster;
  }
}

}  // namespace

int axis_of(Vec3 normal) { return normal.x == 1 ? 0 : normal.y == 1 ? 1 : normal.z == 1 ? 2 : 3; }

SidesReached sides_reached(const Bounds& box, const Plane& plane) {
  if (const int axis = axis_of(plane.normal); axis < 3) {
    if (box.mins[axis] >= plane.dist) return {.front = true};
    return {.front = box.maxs[axis] > plane.dist, .back = true};
  }
  Vec3 nearest = box.mins;
  Vec3 furthest = box.maxs;
  for (int axis = 0; axis < 3; ++axis) {
    if (plane.normal[axis] < 0) std::swap(nearest[axis], furthest[axis]);
  }
  const bool front = dot(plane.normal, furthest) >= plane.dist;
  return {front, !front || dot(plane.normal, nearest) < plane.dist};
}

Visibility::Visibility(const BspTree& tree)
    : nodes_(tree.nodes), row_bytes_(tree.cluster_bytes), rows_(tree.visibility) {
  leaves_.reserve(tree.leaves.size());
  for (const BspLeaf& leaf : tree.leaves) {
    leaves_.push_back({std::max(leaf.cluster, -1), std::clamp(leaf.area, -1, std::numeric_limits<int>::max() - 1)});
    area_count_ = std::max(area_count_, leaves_.back().area + 1);
  }
}

LeafLocation Visibility::place_of(Vec3 point) const {
  if (nodes_.empty()) return {0, 0};
  std::int32_t child = 0;
  while (child >= 0) {
    const BspNode& node = nodes_[child];
    child = node.children[dot(node.plane.normal, point) < node.plane.dist ? 1 : 0];
  }
  return leaves_[-1 - child];
}

PvsFootprint Visibility::footprint_of(const Bounds& box) const {
  if (nodes_.empty()) return {.first_area = 0, .cluster_count = 1};
  PvsFootprint footprint;
  int leaves_met = 0;
  int last_cluster = 0;
  std::vector<std::int32_t> postponed;
  std::int32_t child = 0;
  // A tree has one leaf more than it has nodes. The bound is for a damaged one, whose nodes share children.
  for (std::size_t steps = 0; steps <= 2 * nodes_.size(); ++steps) {
    if (child >= 0) {
      const BspNode& node = nodes_[child];
      const SidesReached sides = sides_reached(box, node.plane);
      if (sides.front && sides.back) postponed.push_back(node.children[1]);
      child = node.children[sides.front ? 0 : 1];
      continue;
    }
    const LeafLocation leaf = leaves_[-1 - child];
    if (leaf.cluster != -1) last_cluster = leaf.cluster;
    if (leaves_met++ < max_footprint_leaves) add_leaf(footprint, leaf);
    if (postponed.empty()) break;
    child = postponed.back();
    postponed.pop_back();
  }
  if (footprint.cluster_count == std::ssize(footprint.clusters)) footprint.overflow_cluster = last_cluster;
  return footprint;
}

bool Visibility::sees(int from, int to) const {
  if (rows_.empty()) return true;
  if (to < 0 || static_cast<std::size_t>(to / 8) >= row_bytes_) return false;
  const std::size_t byte = static_cast<std::size_t>(std::max(from, 0)) * row_bytes_ + to / 8;
  return byte < rows_.size() && (rows_[byte] >> (to % 8) & 1) != 0;
}

}  // namespace gentity
