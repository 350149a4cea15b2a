// First a binary tree, split by surface area; then the grouping of its forks into nodes that has the least total area.
#include "engine/collision/tree_builder.hpp"

#include <algorithm>
#include <limits>

namespace gentity {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr Bounds nothing{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
constexpr int max_bins = 64;
// From this depth on, lists are split in the middle, which leaves room for 2^31 items.
constexpr unsigned max_uneven_depth = max_tree_depth - 31;

/// Half the surface area, which is in proportion to how often a trace meets the box.
float area_of(const Bounds& box) {
  const Vec3 size = box.maxs - box.mins;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Sorts boxes into equal slices of space by their centres, along each axis.
class CentroidBins {
 public:
  explicit CentroidBins(std::span<const TreeItem> items)
      : count_(static_cast<int>(std::min<std::size_t>(max_bins, items.size()))) {
    Bounds centers = nothing;
    for (const TreeItem& item : items) centers = merged(centers, {center(item.bounds), center(item.bounds)});
    origin_ = centers.mins;
    for (int axis = 0; axis < 3; ++axis) {
      const float size = centers.maxs[axis] - centers.mins[axis];
      scale_[axis] = size > 0 ? static_cast<float>(count_) / size : 0;
    }
  }

  [[nodiscard]] int count() const { return count_; }

  template <int axis>
  [[nodiscard]] int of(const Bounds& box) const {
    const float place = (center(box)[axis] - origin_[axis]) * scale_[axis];
    return static_cast<int>(std::min(static_cast<float>(count_ - 1), std::max(0.0F, place)));
  }

 private:
  int count_;
  Vec3 origin_;
  Vec3 scale_;
};

struct BestSplit {
  float cost = infinity;
  int axis = -1;
  int bin = 0;  ///< The first bin of the second half.
};

template <int axis>
void improve_cut(std::span<const TreeItem> items, const CentroidBins& bins, BestSplit& best) {
  std::array<Bounds, max_bins> boxes;
  std::array<std::size_t, max_bins> counts{};
  std::fill_n(boxes.begin(), bins.count(), nothing);
  for (const TreeItem& item : items) {
    const int bin = bins.of<axis>(item.bounds);
    boxes[bin] = merged(boxes[bin], item.bounds);
    ++counts[bin];
  }

  std::array<float, max_bins> area_from{};
  Bounds box = nothing;
  for (int bin = bins.count() - 1; bin > 0; --bin) {
    box = merged(box, boxes[bin]);
    area_from[bin] = area_of(box);
  }
  box = nothing;
  std::size_t before = 0;
  for (int bin = 1; bin < bins.count(); ++bin) {
    box = merged(box, boxes[bin - 1]);
    before += counts[bin - 1];
    if (before == 0 || before == items.size()) continue;
    const float cost =
        area_of(box) * static_cast<float>(before) + area_from[bin] * static_cast<float>(items.size() - before);
    if (cost < best.cost) best = {cost, axis, bin};
  }
}

/// Partitions the items, and returns the size of the first group. std::partition will not do, as its order differs
/// between libraries.
std::size_t bring_forward(std::span<TreeItem> items, const auto& belongs_first) {
  std::size_t before = 0;
  for (TreeItem& item : items) {
    if (belongs_first(item)) std::swap(item, items[before++]);
  }
  return before;
}

template <int axis>
std::size_t cut_at(std::span<TreeItem> items, const CentroidBins& bins, int bin) {
  return bring_forward(items, [&](const TreeItem& item) { return bins.of<axis>(item.bounds) < bin; });
}

/// Reorders the items into two halves, neither empty, and returns the size of the first.
std::size_t divide(std::span<TreeItem> items) {
  const CentroidBins bins(items);
  BestSplit cut;
  improve_cut<0>(items, bins, cut);
  improve_cut<1>(items, bins, cut);
  improve_cut<2>(items, bins, cut);
  switch (cut.axis) {
    case 0: return cut_at<0>(items, bins, cut.bin);
    case 1: return cut_at<1>(items, bins, cut.bin);
    case 2: return cut_at<2>(items, bins, cut.bin);
    default: return items.size() / 2;
  }
}

/// Clip, liquids and fog come in large brushes that shots ignore, so they are kept out of the boxes around what is
/// solid.
std::size_t divide_by_contents(std::span<TreeItem> items) {
  const std::size_t solid =
      bring_forward(items, [](const TreeItem& item) { return (item.contents & contents::solid) != 0; });
  return solid != 0 && solid != items.size() ? solid : divide(items);
}

/// A subtree of the binary tree. The arrays are indexed by the number of lanes that it may fill, less one.
struct BinaryNode {
  TreeItem whole;
  std::array<const BinaryNode*, 2> halves{};  ///< Null for a single item.
  Lanes<float> cost{};                        ///< The least total area of the nodes it then needs.
  Lanes<std::uint8_t> first_half_lanes{};     ///< How to share the lanes for that; 0 to be a node in one lane.
  std::uint8_t first_half_lanes_as_node = 1;
};

class BvhBuilder {
 public:
  BvhBuilder(std::size_t item_count, std::vector<TreeNode>& nodes) : nodes_(nodes) { forks_.reserve(2 * item_count); }

  const BinaryNode& make_binary_node(std::span<TreeItem> items, unsigned depth) {
    if (items.size() == 1) return forks_.emplace_back(BinaryNode{.whole = items[0]});
    std::size_t middle = items.size() / 2;
    if (items.size() > 2 && depth < max_uneven_depth) middle = depth == 0 ? divide_by_contents(items) : divide(items);
    const BinaryNode& first = make_binary_node(items.first(middle), depth + 1);
    const BinaryNode& second = make_binary_node(items.subspan(middle), depth + 1);
    BinaryNode fork{
        .whole = {merged(first.whole.bounds, second.whole.bounds), first.whole.contents | second.whole.contents},
        .halves = {&first, &second}};
    share_lanes(fork);
    return forks_.emplace_back(fork);
  }

  std::uint32_t add_node(const BinaryNode& fork) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    unsigned lane = 0;
    if (fork.halves[0] == nullptr) {
      fill_lanes(node, lane, fork, 1);
    } else {
      fill_lanes(node, lane, *fork.halves[0], fork.first_half_lanes_as_node);
      fill_lanes(node, lane, *fork.halves[1], lane_count - fork.first_half_lanes_as_node);
    }
    return node;
  }

 private:
  static void share_lanes(BinaryNode& fork) {
    for (unsigned lanes = 2; lanes <= lane_count; ++lanes) {
      for (unsigned first = 1; first < lanes; ++first) {
        const float cost = fork.halves[0]->cost[first - 1] + fork.halves[1]->cost[lanes - first - 1];
        if (first > 1 && cost >= fork.cost[lanes - 1]) continue;
        fork.cost[lanes - 1] = cost;
        fork.first_half_lanes[lanes - 1] = first;
      }
    }
    fork.first_half_lanes_as_node = fork.first_half_lanes.back();
    const float as_node = area_of(fork.whole.bounds) + fork.cost.back();
    for (unsigned lanes = 1; lanes <= lane_count; ++lanes) {
      if (lanes > 1 && fork.cost[lanes - 1] <= as_node) continue;
      fork.cost[lanes - 1] = as_node;
      fork.first_half_lanes[lanes - 1] = 0;
    }
  }

  void fill_lanes(std::uint32_t node, unsigned& lane, const BinaryNode& fork, unsigned lanes) {
    if (const unsigned first = fork.first_half_lanes[lanes - 1]; first != 0) {
      fill_lanes(node, lane, *fork.halves[0], first);
      fill_lanes(node, lane, *fork.halves[1], lanes - first);
      return;
    }
    const std::uint32_t child = fork.halves[0] == nullptr ? fork.whole.solid | TreeNode::solid_bit : add_node(fork);
    nodes_[node].set(lane++, fork.whole.bounds, fork.whole.contents, child);
  }

  std::vector<BinaryNode> forks_;  ///< Reserved in full, so that pointers to them stay valid.
  std::vector<TreeNode>& nodes_;
};

}  // namespace

MapSolids::Tree build_tree(std::span<TreeItem> items, std::vector<TreeNode>& nodes) {
  if (items.empty()) {
    nodes.emplace_back();
    return {.root = static_cast<std::uint32_t>(nodes.size() - 1)};
  }
  BvhBuilder builder(items.size(), nodes);
  const BinaryNode& top = builder.make_binary_node(items, 0);
  return {builder.add_node(top), top.whole.contents};
}

}  // namespace gentity
