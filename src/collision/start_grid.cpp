#include "collision/start_grid.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace gentity {
namespace {

constexpr float smallest_cell = 128;
constexpr float max_cells = 16384;
// Beyond this, rounding could put a point into the wrong cell by more than the margin. The outer cells have no end.
constexpr float furthest_cell = 1 << 20;
constexpr float rounding_margin = 1;

using Cell = std::array<int, 3>;

/// A lane of a node of the tree: the node's index times eight, plus the lane.
using Branch = std::uint32_t;

/// Branches that together hold all the solids in a region.
struct Cut {
  Lanes<Branch> branches{};
  unsigned count = 0;

  friend auto operator<=>(const Cut&, const Cut&) = default;
};

Bounds bounds_of(const TreeNode& node, unsigned lane) {
  return {{node.mins[0][lane], node.mins[1][lane], node.mins[2][lane]},
          {node.maxs[0][lane], node.maxs[1][lane], node.maxs[2][lane]}};
}

}  // namespace

/// Halves the grid again and again, and moves the cut down the tree as the region shrinks.
class StartGrid::Builder {
 public:
  Builder(StartGrid& grid, std::vector<TreeNode>& nodes) : grid_(grid), nodes_(nodes) {}

  [[nodiscard]] Cut branches_in(std::uint32_t node, const Bounds& region) const {
    Cut cut;
    for (unsigned lane = 0; lane < lane_count && nodes_[node].contents[lane] != 0; ++lane) {
      if (overlap(region, bounds_of(nodes_[node], lane))) cut.branches[cut.count++] = node * lane_count + lane;
    }
    return cut;
  }

  /// The block of cells runs from `first` to `last`, inclusive.
  void fill(const Cell& first, const Cell& last, const Cut& outer) {
    const Cut cut = narrowed(outer, region_of(first, last));
    const Cell spans{last[0] - first[0], last[1] - first[1], last[2] - first[2]};
    const auto axis = std::ranges::max_element(spans) - spans.begin();
    if (spans[axis] == 0) {
      grid_.roots_[first[0] + grid_.strides_[1] * first[1] + grid_.strides_[2] * first[2]] = node_for(cut);
      return;
    }
    Cell low_last = last;
    Cell high_first = first;
    low_last[axis] = first[axis] + spans[axis] / 2;
    high_first[axis] = low_last[axis] + 1;
    fill(first, low_last, cut);
    fill(high_first, last, cut);
  }

  [[nodiscard]] Bounds region_of(const Cell& first, const Cell& last) const {
    Bounds region = grown({}, std::numeric_limits<float>::infinity());
    for (int axis = 0; axis < 3; ++axis) {
      const auto edge = [&](int cell) { return grid_.origin_[axis] + static_cast<float>(cell) / grid_.scale_; };
      if (first[axis] > 0) region.mins[axis] = edge(first[axis]);
      if (static_cast<float>(last[axis]) < grid_.last_cell_[axis])
        region.maxs[axis] = edge(last[axis] + 1) + largest_box;
    }
    return grown(region, rounding_margin);
  }

 private:
  [[nodiscard]] Cut narrowed(const Cut& outer, const Bounds& region) const {
    Cut cut;
    for (unsigned i = 0; i < outer.count; ++i) {
      const Branch branch = outer.branches[i];
      if (overlap(region, bounds_of(nodes_[branch / lane_count], branch % lane_count)))
        cut.branches[cut.count++] = branch;
    }
    for (unsigned i = 0; i < cut.count;) {
      const std::uint32_t child = nodes_[cut.branches[i] / lane_count].children[cut.branches[i] % lane_count];
      const bool is_solid = (child & TreeNode::solid_bit) != 0;
      const Cut below = is_solid ? Cut{} : branches_in(child, region);
      if (is_solid || cut.count - 1 + below.count > lane_count) {
        ++i;
        continue;
      }
      cut.branches[i] = cut.branches[cut.count - 1];
      cut.branches[--cut.count] = 0;
      for (unsigned j = 0; j < below.count; ++j) cut.branches[cut.count++] = below.branches[j];
    }
    return cut;
  }

  std::uint32_t node_for(Cut cut) {
    std::ranges::sort(cut.branches.begin(), cut.branches.begin() + cut.count);
    const auto [known, is_new] = made_.try_emplace(cut, static_cast<std::uint32_t>(nodes_.size()));
    if (!is_new) return known->second;
    TreeNode node;
    for (unsigned lane = 0; lane < cut.count; ++lane) {
      const TreeNode& from = nodes_[cut.branches[lane] / lane_count];
      const unsigned from_lane = cut.branches[lane] % lane_count;
      node.set(lane, bounds_of(from, from_lane), from.contents[from_lane], from.children[from_lane]);
    }
    nodes_.push_back(node);
    return known->second;
  }

  StartGrid& grid_;
  std::vector<TreeNode>& nodes_;
  std::map<Cut, std::uint32_t> made_;  ///< Neighbouring cells often come to the same cut.
};

StartGrid::StartGrid(std::vector<TreeNode>& nodes, std::uint32_t root, const Bounds& extent) : whole_tree_(root) {
  const Bounds limits = grown({}, furthest_cell);
  origin_ = min(max(extent.mins, limits.mins), limits.maxs);
  const Vec3 size = max(min(extent.maxs, limits.maxs) - origin_, {});
  for (scale_ = 1 / smallest_cell;; scale_ *= 0.9F) {
    last_cell_ = truncated(size * scale_);
    if ((last_cell_.x + 1) * (last_cell_.y + 1) * (last_cell_.z + 1) <= max_cells) break;
  }
  const Cell last{to_int(last_cell_.x), to_int(last_cell_.y), to_int(last_cell_.z)};
  strides_ = {1, last[0] + 1, (last[0] + 1) * (last[1] + 1)};
  roots_.resize(static_cast<std::size_t>(strides_[2]) * (last[2] + 1));
  Builder builder(*this, nodes);
  builder.fill({}, last, builder.branches_in(root, builder.region_of({}, last)));
}

}  // namespace gentity
