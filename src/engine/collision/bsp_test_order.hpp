// The order in which the engine would test brushes and patches, which it finds by walking the map's BSP tree. Of
// solids that stop a trace at the same point the first tested wins, so ties are settled here.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/collision/prepared_sweep.hpp"
#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

/// Brushes and patches are both known by `SideBlock::source`.
class BspTestOrder {
 public:
  /// A position in the order of testing; earlier is lower. Ranks compare only within one probe.
  using Rank = std::uint64_t;
  static constexpr Rank never = std::numeric_limits<Rank>::max();

  /// When a brush or patch is first tested.
  struct FirstTest {
    Rank rank = never;
    float fraction = 1;  ///< Where the move enters that leaf. The engine does not go there after an earlier hit.
  };

  BspTestOrder(const Geometry& geometry, GameKind game);

  /// True for a map source, which has no tree.
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  /// Whether any leaf lists this brush or patch. The engine never tests one that no leaf lists.
  [[nodiscard]] bool is_listed(std::uint32_t source) const { return !listings_of(source).empty(); }
  [[nodiscard]] bool is_listed_at(std::uint32_t source, Vec3 point) const;

  class Traversal;

 private:
  /// Leaves are numbered front child first, so those under a node are a run.
  struct Node {
    Plane plane;
    std::array<std::uint32_t, 2> children{};
    std::uint32_t first_back_leaf = 0;
    std::uint32_t axis = 0;
  };

  struct Listing {
    std::uint32_t leaf = 0;
    std::uint32_t position = 0;
  };

  /// A node and the leaves under it; just a leaf if there is only one.
  struct Subtree {
    std::uint32_t node = 0;
    std::uint32_t first_leaf = 0;
    std::uint32_t end_leaf = 0;

    [[nodiscard]] std::uint32_t leaf_count() const { return end_leaf - first_leaf; }
  };

  std::uint32_t copy_subtree(const BspTree& tree, std::int32_t child, int depth, std::vector<bool>& copied,
                             std::vector<const BspLeaf*>& leaves);
  void index_listings(const Geometry& geometry, std::span<const BspLeaf* const> leaves);
  [[nodiscard]] Subtree child_of(const Subtree& parent, int side) const;
  [[nodiscard]] std::span<const Listing> listings_of(std::uint32_t source) const;

  GameKind game_;
  std::vector<Node> nodes_;
  Subtree root_;
  std::vector<Listing> listings_;             ///< By source, then by leaf.
  std::vector<std::uint32_t> first_listing_;  ///< By source: where its listings begin. One more marks the end.
};

/// The engine's path through the tree for one probe.
class BspTestOrder::Traversal {
 public:
  Traversal(const BspTestOrder& order, const PreparedSweep& probe, bool stationary);

  /// When the path first tests this brush or patch. A rank after `latest` may be reported as `never`.
  [[nodiscard]] FirstTest first_test_of(std::uint32_t source, Rank latest) const;

 private:
  struct Segment {
    Vec3 from;
    Vec3 to;
    float from_fraction = 0;
    float to_fraction = 1;
  };

  /// Which children of a node a segment visits.
  struct ChildOrder {
    int first_side = 0;
    bool both = false;
    float first_until = 1;
    float second_from = 0;
  };

  [[nodiscard]] ChildOrder visit(const Node& node, const Segment& segment) const;
  [[nodiscard]] FirstTest descend(Subtree subtree, Segment segment, std::span<const Listing> listings, Rank rank,
                                  Rank latest) const;

  const BspTestOrder& order_;
  bool stationary_;
  Bounds box_;                  ///< The box with which a stationary probe gathers its leaves.
  std::array<float, 4> reach_;  ///< How far a moving probe is taken to reach across a plane, by `Node::axis`.
  Segment whole_;
  Subtree top_;  ///< The first node at which the path forks.
  Subtree first_leaf_;
};

}  // namespace gentity
