#include "engine/collision/bsp_test_order.hpp"

#include <algorithm>
#include <numeric>

#include "engine/collision/solids.hpp"
#include "engine/collision/visibility.hpp"

namespace gentity {
namespace {

// Real trees are some tens deep. What lies deeper than this counts as an empty leaf, so that recursion is safe.
constexpr int max_depth = 1000;
// Quake 3 takes a box to reach this far across any slanted plane.
constexpr float arena_slanted_reach = 2048;
// A rank's high bits count the leaves visited before, and its low bits are the position in the leaf's list.
constexpr int position_bits = 32;

}  // namespace

BspTestOrder::BspTestOrder(const Geometry& geometry, GameKind game) : game_(game) {
  std::vector<const BspLeaf*> leaves;
  if (!geometry.tree.nodes.empty()) {
    std::vector<bool> copied(geometry.tree.nodes.size());
    nodes_.reserve(copied.size());
    copy_subtree(geometry.tree, 0, 0, copied, leaves);
  }
  root_.end_leaf = static_cast<std::uint32_t>(leaves.size());
  index_listings(geometry, leaves);
}

std::uint32_t BspTestOrder::copy_subtree(const BspTree& tree, std::int32_t child, int depth, std::vector<bool>& copied,
                                         std::vector<const BspLeaf*>& leaves) {
  if (child < 0 || copied[child] || depth == max_depth) {
    leaves.push_back(child < 0 ? &tree.leaves[-1 - child] : nullptr);
    return 0;
  }
  copied[child] = true;
  const BspNode& original = tree.nodes[child];
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node node{.plane = original.plane, .axis = static_cast<std::uint32_t>(axis_of(original.plane.normal))};
  node.children[0] = copy_subtree(tree, original.children[0], depth + 1, copied, leaves);
  node.first_back_leaf = static_cast<std::uint32_t>(leaves.size());
  node.children[1] = copy_subtree(tree, original.children[1], depth + 1, copied, leaves);
  nodes_[index] = node;
  return index;
}

void BspTestOrder::index_listings(const Geometry& geometry, std::span<const BspLeaf* const> leaves) {
  const BspTree& tree = geometry.tree;
  const auto for_each_listing = [&](auto take) {
    // Leaves have lists of their own. In a damaged map they may overlap, which must not multiply the work.
    std::size_t budget = 4 * (tree.leaf_brushes.size() + tree.leaf_patches.size());
    for (std::uint32_t leaf = 0; leaf < leaves.size(); ++leaf) {
      if (leaves[leaf] == nullptr) continue;
      const IndexRange brushes = leaves[leaf]->brushes;
      const IndexRange patches = leaves[leaf]->patches;
      if (std::size_t{brushes.count} + patches.count > budget) continue;
      budget -= brushes.count + patches.count;
      for (std::uint32_t i = 0; i < brushes.count; ++i) take(tree.leaf_brushes[brushes.first + i], Listing{leaf, i});
      for (std::uint32_t i = 0; i < patches.count; ++i) {
        take(geometry.brushes.size() + tree.leaf_patches[patches.first + i], Listing{leaf, brushes.count + i});
      }
    }
  };

  first_listing_.resize(geometry.brushes.size() + geometry.patches.size() + 1);
  for_each_listing([&](std::size_t source, Listing) { ++first_listing_[source + 1]; });
  std::partial_sum(first_listing_.begin(), first_listing_.end(), first_listing_.begin());
  listings_.resize(first_listing_.back());
  std::vector<std::uint32_t> next = first_listing_;
  for_each_listing([&](std::size_t source, Listing listing) { listings_[next[source]++] = listing; });
}

BspTestOrder::Subtree BspTestOrder::child_of(const Subtree& parent, int side) const {
  const Node& node = nodes_[parent.node];
  return side == 0 ? Subtree{node.children[0], parent.first_leaf, node.first_back_leaf}
                   : Subtree{node.children[1], node.first_back_leaf, parent.end_leaf};
}

std::span<const BspTestOrder::Listing> BspTestOrder::listings_of(std::uint32_t source) const {
  return std::span(listings_).subspan(first_listing_[source], first_listing_[source + 1] - first_listing_[source]);
}

bool BspTestOrder::is_listed_at(std::uint32_t source, Vec3 point) const {
  Subtree subtree = root_;
  while (subtree.leaf_count() > 1) {
    const Plane& plane = nodes_[subtree.node].plane;
    subtree = child_of(subtree, dot(plane.normal, point) < plane.dist ? 1 : 0);
  }
  return std::ranges::binary_search(listings_of(source), subtree.first_leaf, {}, &Listing::leaf);
}

[[gnu::always_inline]] inline BspTestOrder::Traversal::ChildOrder BspTestOrder::Traversal::visit(
    const Node& node, const Segment& segment) const {
  if (stationary_) {
    const SidesReached sides = sides_reached(box_, node.plane);
    return {.first_side = sides.front ? 0 : 1, .both = sides.front && sides.back};
  }
  const float a = dot(node.plane.normal, segment.from) - node.plane.dist;
  const float b = dot(node.plane.normal, segment.to) - node.plane.dist;
  const float reach = reach_[node.axis];
  const bool in_front = std::min(a, b) >= reach + 1;
  const bool behind = std::max(a, b) < -reach - 1;
  if (in_front != behind) return {.first_side = behind ? 1 : 0};
  if (a == b) return {.both = true};

  const float pace = 1 / (a - b);
  const auto share = [&](float distance) { return std::clamp(distance * pace, 0.0F, 1.0F); };
  if (a > b) return {0, true, share(a + reach + surface_gap), share(a - reach - surface_gap)};
  return {1, true, share(a - reach + surface_gap), share(a + reach + surface_gap)};
}

BspTestOrder::Traversal::Traversal(const BspTestOrder& order, const PreparedSweep& probe, bool stationary)
    : order_(order),
      stationary_(stationary),
      box_(grown(probe.swept_bounds(), 1)),
      whole_{vec3_of(probe.start), vec3_of(probe.end)},
      top_(order.root_) {
  const Vec3 half = vec3_of(probe.half_size);
  const bool by_size = order.game_ == GameKind::et || probe.is_ray();
  reach_ = {half.x, half.y, half.z, by_size ? half.x + half.y + half.z : arena_slanted_reach};
  while (top_.leaf_count() > 1) {
    const ChildOrder way = visit(order.nodes_[top_.node], whole_);
    if (way.both) break;
    top_ = order.child_of(top_, way.first_side);
  }
  first_leaf_ = top_;
  for (Segment part = whole_; first_leaf_.leaf_count() > 1;) {
    const ChildOrder way = visit(order.nodes_[first_leaf_.node], part);
    if (way.both) part.to = part.from + (part.to - part.from) * way.first_until;
    first_leaf_ = order.child_of(first_leaf_, way.first_side);
  }
}

BspTestOrder::FirstTest BspTestOrder::Traversal::first_test_of(std::uint32_t source, Rank latest) const {
  const std::span<const Listing> all = order_.listings_of(source);
  // Most ties are settled in the first leaf, and then need no walk of their own.
  const auto soonest = std::ranges::lower_bound(all, first_leaf_.first_leaf, {}, &Listing::leaf);
  if (soonest != all.end() && soonest->leaf == first_leaf_.first_leaf) return {soonest->position, 0};
  if (latest >> position_bits == 0) return {};

  const auto first = std::ranges::lower_bound(all, top_.first_leaf, {}, &Listing::leaf);
  const auto end = std::ranges::lower_bound(first, all.end(), top_.end_leaf, {}, &Listing::leaf);
  return descend(top_, whole_, {first, end}, 0, latest);
}

BspTestOrder::FirstTest BspTestOrder::Traversal::descend(Subtree subtree, Segment segment,
                                                         std::span<const Listing> listings, Rank rank,
                                                         Rank latest) const {
  while (!listings.empty() && rank <= latest) {
    if (subtree.leaf_count() == 1) return {rank + listings.front().position, segment.from_fraction};
    const Node& node = order_.nodes_[subtree.node];
    const std::size_t in_front =
        listings.back().leaf < node.first_back_leaf ? listings.size()
        : listings.front().leaf >= node.first_back_leaf
            ? 0
            : std::ranges::lower_bound(listings, node.first_back_leaf, {}, &Listing::leaf) - listings.begin();
    const auto listings_on = [&](int side) {
      return side == 0 ? listings.first(in_front) : listings.subspan(in_front);
    };

    const ChildOrder way = visit(node, segment);
    int side = way.first_side;
    if (way.both) {
      const Vec3 move = segment.to - segment.from;
      const float share = segment.to_fraction - segment.from_fraction;
      const Subtree first = order_.child_of(subtree, side);
      if (!listings_on(side).empty()) {
        const Segment part{segment.from, segment.from + move * way.first_until, segment.from_fraction,
                           segment.from_fraction + share * way.first_until};
        const FirstTest found = descend(first, part, listings_on(side), rank, latest);
        if (found.rank != never) return found;
      }
      rank += Rank{first.leaf_count()} << position_bits;
      segment.from += move * way.second_from;
      segment.from_fraction += share * way.second_from;
      side = 1 - side;
    }
    listings = listings_on(side);
    subtree = order_.child_of(subtree, side);
  }
  return {};
}

}  // namespace gentity
