// The navigation graph: places where a player can stand or swim, and the moves between them. It is immutable, and holds
// every state of the map's gates, so it does not depend on what has happened in a level.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gentity/math.hpp"
#include "nav/cell_index.hpp"
#include "nav/landmarks.hpp"
#include "nav/survey.hpp"

namespace gentity::nav {

using NodeId = std::uint32_t;
using EdgeId = std::uint32_t;
inline constexpr std::uint32_t no_id = 0xFFFFFFFF;

struct Node {
  Vec3 origin;             ///< A player's origin.
  GateId floor = no_gate;  ///< The gate that the player stands on, if any.
  bool swimming = false;
  bool harmful = false;  ///< A player who stays here loses health.
};

enum class EdgeKind : std::uint8_t {
  walk,
  crouch,
  swim,
  drop,
  jump,
  climb,    ///< Up a ladder.
  descend,  ///< Down a ladder.
  launch,   ///< By a jump pad or a `target_push`.
  teleport,
  ride,     ///< On a lift, a train or a bobbing platform.
  operate,  ///< Works a switch, and then takes the edges that it has opened.
};

std::string_view to_string(EdgeKind kind);

/// How the player steers in the air.
enum class AirControl : std::uint8_t {
  aimed,
  aimed_from_apex,
  through,  ///< First through a point, such as an item that hangs in the air.
  none,
  held,  ///< This and the next seven values hold a compass direction.
};

constexpr AirControl held(std::uint8_t direction) {
  return static_cast<AirControl>(static_cast<int>(AirControl::held) + direction);
}

/// When a player who runs toward a target jumps.
enum class Takeoff : std::uint8_t { never, at_the_edge, once_in_range };

/// What an edge asks of one gate.
struct Need {
  GateId gate = no_gate;
  std::uint16_t present = 0;  ///< 1 if the edge stands on the gate or uses it; 0 if the gate must not be in the way.

  friend auto operator<=>(const Need&, const Need&) = default;
};

/// A run of elements in one of the graph's arrays.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// What an edge that is not a straight walk or swim has besides.
struct EdgeDetail {
  Vec3 via;               ///< The pad, teleporter, switch or ladder that the player heads for first.
  Vec3 aim;               ///< The direction toward the ladder, or the point for `AirControl::through`.
  Range path;             ///< In `Graph::path_points`: the player's origins along the way.
  Range steps;            ///< In `Graph::steps`: the edges that an `operate` edge goes on by.
  GateId gate = no_gate;  ///< The switch of an `operate` edge.
  AirControl air = AirControl::aimed;
  Takeoff takeoff = Takeoff::never;
  std::uint8_t exit = 0;  ///< Which of a teleporter's destinations.
  bool crouched = false;
  bool has_via = false;
  std::uint8_t steered_launch = 0;  ///< As in `Leg`.
};

struct Edge {
  NodeId from = no_id;
  NodeId to = no_id;
  std::uint32_t cost = 0;        ///< `ms`, and a surcharge for danger and damage.
  std::uint32_t needs = 0;       ///< In `Graph::need_sets`. Set 0 is empty.
  std::uint32_t detail = no_id;  ///< In `Graph::details`.
  std::uint16_t ms = 0;
  EdgeKind kind = EdgeKind::walk;
  bool only_after_switch = false;  ///< It is taken only as a step of an `operate` edge.
};

struct Graph {
  Survey survey;
  std::uint64_t key = 0;  ///< A hash of all that the graph depends on.
  std::vector<Node> nodes;
  std::vector<Edge> edges;  ///< In the order of `from`.
  std::vector<EdgeDetail> details;
  std::vector<Vec3> path_points;
  std::vector<EdgeId> steps;
  std::vector<Range> need_sets;  ///< In `needs`.
  std::vector<Need> needs;
  Landmarks landmarks;

  // `index_graph` derives these from the above.
  std::vector<EdgeId> first_edge;  ///< By node, with one more at the end.
  std::vector<EdgeId> errands;     ///< The `operate` edges.
  CellIndex node_cells;
  CellIndex path_cells;  ///< The edges that have a path, by the cells that it crosses.

  [[nodiscard]] std::span<const Edge> edges_from(NodeId node) const {
    return std::span(edges).subspan(first_edge[node], first_edge[node + 1] - first_edge[node]);
  }
  [[nodiscard]] EdgeId id_of(const Edge& edge) const { return static_cast<EdgeId>(&edge - edges.data()); }
  [[nodiscard]] std::span<const Need> needs_of(const Edge& edge) const {
    return std::span(needs).subspan(need_sets[edge.needs].first, need_sets[edge.needs].count);
  }
  /// Empty for a straight edge. It may hold a `path_break`.
  [[nodiscard]] std::span<const Vec3> path_of(const Edge& edge) const;
  [[nodiscard]] std::span<const EdgeId> steps_of(const Edge& edge) const;
};

/// The flood stops at this many nodes, and the rest of the map has no routes.
inline constexpr std::size_t most_nodes = 1'000'000;

void index_graph(Graph& graph);

/// A flag for each of a graph's nodes.
using NodeSet = std::vector<bool>;

/// The nodes that can be reached from these, by the edges that `is_open` accepts.
NodeSet flood_from(const Graph& graph, std::span<const NodeId> starts, const auto& is_open) {
  NodeSet reached(graph.nodes.size());
  std::vector<NodeId> pending;
  const auto add = [&](NodeId node) {
    reached[node] = true;
    pending.push_back(node);
  };
  for (const NodeId start : starts) add(start);
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    for (const Edge& edge : graph.edges_from(node)) {
      if (!reached[edge.to] && is_open(edge)) add(edge.to);
    }
  }
  return reached;
}

/// The edges that end at each node.
class ReverseEdges {
 public:
  explicit ReverseEdges(const Graph& graph);

  [[nodiscard]] std::span<const EdgeId> into(NodeId node) const {
    return std::span(ids_).subspan(first_[node], first_[node + 1] - first_[node]);
  }

  /// Adds to `nodes` the start of each edge into one of them that `admit` accepts. It must accept a start only once.
  void flood(const Graph& graph, std::vector<NodeId>& nodes, const auto& admit) const {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      for (const EdgeId id : into(nodes[i])) {
        if (admit(graph.edges[id])) nodes.push_back(graph.edges[id].from);
      }
    }
  }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<EdgeId> ids_;
};

}  // namespace gentity::nav
