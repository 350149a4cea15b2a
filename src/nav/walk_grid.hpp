// The plain ground of a graph as a grid, which says without a trace where a player is and whether they can run
// straight.
#pragma once

#include <array>

#include "nav/geometry.hpp"
#include "nav/navigator.hpp"

namespace gentity::nav {

/// Immutable. The graph must outlive it.
class WalkGrid {
 public:
  explicit WalkGrid(const Graph& graph);

  /// The node of the ground on which a player at this origin stands, or `no_id`. `hint` is where they last were. It
  /// makes no trace, so beside a thin wall it can name a node on the other side.
  [[nodiscard]] NodeId node_under(Vec3 origin, NodeId hint = no_id) const;
  /// The middle of the next cell in one of the `compass` directions, if plain ground leads there; else `no_id`.
  [[nodiscard]] NodeId step(const Navigator& navigator, NodeId from, std::size_t direction) const;
  /// Whether plain ground leads straight from one node to the other, clear of any brink.
  [[nodiscard]] bool is_straight(const Navigator& navigator, NodeId from, NodeId to) const;
  /// For how many cells, up to `most`, plain ground goes on in a `compass` direction.
  [[nodiscard]] int room(const Navigator& navigator, NodeId from, std::size_t direction, int most) const;

  /// Whether the ground ends beside the node, at something other than a wall or a safe drop. A player there may be held
  /// by the very edge of their box.
  [[nodiscard]] bool is_brink(NodeId node) const { return cells_[node].is_brink; }
  /// Whether the node or one next to it is a brink.
  [[nodiscard]] bool is_near_brink(NodeId node) const { return cells_[node].is_near_brink; }
  /// Whether the edge has to do with a mover, a ladder or water, and so takes a `Follower`.
  [[nodiscard]] bool needs_care(const Edge& edge) const;
  /// By node: the milliseconds that a route is charged for it, so that routes keep off walls and brinks.
  [[nodiscard]] std::span<const std::uint8_t> surcharges() const { return surcharges_; }
  [[nodiscard]] const ReverseEdges& reverse_edges() const { return reverse_edges_; }

 private:
  struct Cell {
    std::array<NodeId, compass_points> next{};
    std::uint8_t gated = 0;  ///< A bit for each direction whose edge depends on a gate.
    bool is_brink = false;
    bool is_near_brink = false;
  };

  void link_cells();
  void mark_rims();

  const Graph& graph_;
  ReverseEdges reverse_edges_;
  std::vector<std::uint8_t> careful_need_sets_;
  std::vector<Cell> cells_;
  std::vector<std::uint8_t> surcharges_;
};

}  // namespace gentity::nav
