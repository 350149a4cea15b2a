// Builds the eight-wide bounding-volume tree over a model's solids.
#pragma once

#include <span>
#include <vector>

#include "engine/collision/solids.hpp"

namespace gentity {

struct TreeItem {
  Bounds bounds;
  Contents contents = 0;
  std::uint32_t solid = 0;
};

/// Appends the tree's nodes, at least one, and reorders the items.
MapSolids::Tree build_tree(std::span<TreeItem> items, std::vector<TreeNode>& nodes);

}  // namespace gentity
