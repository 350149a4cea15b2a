// Lets a small search start near the bottom of the world's tree.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "collision/solids.hpp"

namespace gentity {

/// Each cell has a node of its own, whose children are the few subtrees that a small box with its low corner in that
/// cell can meet.
class StartGrid {
 public:
  /// Appends its nodes to those of the tree.
  StartGrid(std::vector<TreeNode>& nodes, std::uint32_t root, const Bounds& extent);

  /// A node from which a search finds all that the box overlaps.
  [[nodiscard]] std::uint32_t root_for(const Bounds& box) const {
    const Vec3 place = min(max((box.mins - origin_) * scale_, {}), last_cell_);
    const Vec3 size = box.maxs - box.mins;
    const int cell =
        static_cast<int>(place.x) + strides_[1] * static_cast<int>(place.y) + strides_[2] * static_cast<int>(place.z);
    const std::array roots{roots_[cell], whole_tree_};
    return roots[std::max(std::max(size.x, size.y), size.z) > largest_box ? 1 : 0];
  }

 private:
  /// Holds a player's move in one frame.
  static constexpr float largest_box = 100;

  class Builder;

  std::uint32_t whole_tree_;
  Vec3 origin_;
  float scale_ = 0;  ///< Cells per unit.
  Vec3 last_cell_;
  std::array<int, 3> strides_{};
  std::vector<std::uint32_t> roots_;
};

}  // namespace gentity
