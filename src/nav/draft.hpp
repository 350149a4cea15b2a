// The graph while it is being built. Jobs read it in parallel, and what they find is merged in a fixed order.
#pragma once

#include <map>
#include <unordered_map>

#include "nav/graph.hpp"

namespace gentity::nav {

/// Nodes are this far apart, and the builder's commands this long.
inline constexpr float cell_size = 32;
inline constexpr Time build_step = 50ms;

/// The middle of the cell that the point is in, at the point's height.
Vec3 cell_center(Vec3 point);

/// An edge that a job has found. Its far end may not be a node yet.
struct Link {
  Edge edge;
  Node place;  ///< Where it ends.
  std::vector<Need> needs;
  std::optional<EdgeDetail> detail;
  std::vector<Vec3> path;
  std::vector<EdgeId> steps;
  GateId scene = no_gate;  ///< The gate that was shown, besides the floor under the start.
  bool is_exact = false;   ///< It needs a node at its very end, even if the cell has one.
};

/// A direction in which a node has no plain walk, so that jumps, drops and ladders are worth trying.
struct Rim {
  NodeId node = no_id;
  std::uint8_t direction = 0;
};

struct Findings {
  std::vector<Link> links;
  std::vector<Rim> rims;
};

class Draft {
 public:
  explicit Draft(const Survey& survey) : survey_(survey) {}

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] bool is_full() const { return nodes_.size() >= most_nodes; }

  /// The node that stands for this place; `no_id` if there is none yet.
  [[nodiscard]] NodeId find(const Node& place) const;
  /// The nodes whose origins are in the box, in the order of their cells.
  [[nodiscard]] std::vector<NodeId> nodes_in(const Bounds& box) const;
  NodeId add(const Node& place);

  /// Nodes have the same area if players can walk or swim between them whatever the gates do.
  [[nodiscard]] NodeId area_of(NodeId node) const { return areas_[node]; }
  /// Brings `area_of` up to date with the links so far.
  void update_areas();

  /// Whether a spawn point leads to the node in some state of the gates, as of the latest `update_reached`.
  [[nodiscard]] bool is_reached(NodeId node) const { return node < reached_.size() && reached_[node]; }
  void mark_spawn(NodeId node) { spawns_.push_back(node); }
  /// It also lists the `launches`. Edges' ids change.
  void update_reached();
  /// The nodes from which a spawn point can be reached in some state of the gates. Call `update_reached` first.
  [[nodiscard]] NodeSet nodes_leading_home() const;
  /// The edges by pads and teleporters.
  [[nodiscard]] const std::vector<EdgeId>& launches() const { return launches_; }

  /// `link.edge.to` must be set.
  void add(Link link);
  [[nodiscard]] const std::vector<Edge>& edges() const { return graph_.edges; }
  [[nodiscard]] std::span<const Need> needs_of(const Edge& edge) const { return graph_.needs_of(edge); }
  [[nodiscard]] std::span<const Vec3> path_of(const Edge& edge) const { return graph_.path_of(edge); }
  [[nodiscard]] const EdgeDetail& detail_of(const Edge& edge) const { return graph_.details[edge.detail]; }

  /// Sorts the edges by their start, which changes their ids, and indexes them. Links can still be added afterwards.
  const Graph& sorted();
  Graph finish() &&;

 private:
  NodeId root_of(NodeId node);
  std::uint32_t need_set(std::vector<Need> needs);

  const Survey& survey_;
  Graph graph_{.need_sets = {{}}};
  std::vector<Node>& nodes_ = graph_.nodes;
  std::unordered_map<std::uint64_t, NodeId> newest_in_cell_;
  std::vector<NodeId> older_in_cell_;  ///< By node.
  std::vector<NodeId> areas_;          ///< A union-find forest, which `update_areas` flattens.
  std::vector<NodeId> spawns_;
  std::vector<bool> reached_;
  std::vector<EdgeId> launches_;
  std::map<std::vector<Need>, std::uint32_t> need_sets_;
};

}  // namespace gentity::nav
