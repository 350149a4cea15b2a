// Sorts reachable ground by whether a player can get back from it.
#include <algorithm>

#include "nav/geometry.hpp"
#include "nav/navigator.hpp"

namespace gentity::nav {
namespace {

/// Ground with no way out is a part of the map, and not a pit, if it has more than this share of what can be reached.
constexpr std::size_t largest_pit_share = 5;
/// A deadly trigger this near is a way out.
constexpr float reach_of_death = 48;

/// The one-way nodes, each after all that it leads to and that do not lead back to it.
std::vector<NodeId> in_finishing_order(const Navigator& navigator, const std::vector<Ground>& ground) {
  const Graph& graph = navigator.graph();
  std::vector<NodeId> order;
  NodeSet seen(ground.size());
  std::vector<std::pair<NodeId, EdgeId>> stack;
  const auto enter = [&](NodeId node) {
    if (ground[node] != Ground::one_way || seen[node]) return;
    seen[node] = true;
    stack.emplace_back(node, graph.first_edge[node]);
  };
  for (NodeId root = 0; root < ground.size(); ++root) {
    for (enter(root); !stack.empty();) {
      const auto [node, next] = stack.back();
      ++stack.back().second;
      if (next == graph.first_edge[node + 1]) {
        order.push_back(node);
        stack.pop_back();
      } else if (navigator.is_open(graph.edges[next])) {
        enter(graph.edges[next].to);
      }
    }
  }
  return order;
}

/// Whether a player is hurt, carried off, or can walk into a deadly trigger or lava.
bool offers_an_end(const Navigator& navigator, const Node& node) {
  const Survey& survey = navigator.graph().survey;
  const Bounds near = grown(survey.movement.box(false) + node.origin, reach_of_death);
  bool found = node.harmful || survey.mover_of(node.floor) != nullptr;
  survey.gate_cells.visit(near, [&](std::uint32_t id) {
    const Gate& gate = survey.gates[id];
    found = found || (gate.kind != GateKind::solid && navigator.state().blocks[id] && overlap(near, gate.bounds));
  });
  // A player who steps off a ledge or on to a steep slope may fall to their death, which has no edge.
  for (const Vec3 direction : compass) {
    if (found) break;
    const Vec3 beside =
        navigator.trace(node.origin + up(step_height), node.origin + up(step_height) + direction * reach_of_death).end;
    const Trace below = navigator.trace(beside, beside - up(256));
    const bool slides_away = below.end.z < node.origin.z - 2 && below.plane.normal.z < least_walkable_normal;
    found = slides_away || survey.space->point_contents(below.end - up(23), {}, contents::lava) != 0;
  }
  return found;
}

}  // namespace

GroundMap Navigator::ground(std::span<const Vec3> spawns) const {
  const Graph& graph = *graph_;
  const NodeSet reached = reach(spawns);
  GroundMap map{.nodes = std::vector(reached.size(), Ground::unreached)};
  for (NodeId node = 0; node < reached.size(); ++node) {
    if (reached[node]) map.nodes[node] = Ground::one_way;
  }
  const ReverseEdges reverse(graph);
  std::vector<NodeId> home = nodes_at(spawns);
  for (const NodeId node : home) map.nodes[node] = Ground::two_way;
  reverse.flood(graph, home, [&](const Edge& edge) {
    if (map.nodes[edge.from] != Ground::one_way || !is_open(edge)) return false;
    map.nodes[edge.from] = Ground::two_way;
    return true;
  });

  // Kosaraju's algorithm finds the sets of nodes that all lead to each other. A pit is one that no edge leaves.
  const std::size_t largest_pit =
      static_cast<std::size_t>(std::count(reached.begin(), reached.end(), true)) / largest_pit_share;
  std::vector<NodeId> order = in_finishing_order(*this, map.nodes);
  std::ranges::reverse(order);
  std::vector<NodeId> root_of(reached.size(), no_id);
  for (const NodeId root : order) {
    if (root_of[root] != no_id) continue;
    std::vector<NodeId> members{root_of[root] = root};
    reverse.flood(graph, members, [&](const Edge& edge) {
      if (map.nodes[edge.from] != Ground::one_way || root_of[edge.from] != no_id || !is_open(edge)) return false;
      root_of[edge.from] = root;
      return true;
    });
    const auto has_exit = [&](NodeId node) {
      return std::ranges::any_of(graph.edges_from(node),
                                 [&](const Edge& edge) { return is_open(edge) && root_of[edge.to] != root; });
    };
    // A move counts as arriving a few units short, so a node just inside a closed gate is reached and has no exit.
    const auto is_in_gate = [&](NodeId node) {
      return trace(graph.nodes[node].origin, graph.nodes[node].origin).all_solid;
    };
    if (members.size() > largest_pit || std::ranges::any_of(members, has_exit) ||
        std::ranges::all_of(members, is_in_gate) ||
        std::ranges::any_of(members, [&](NodeId node) { return offers_an_end(*this, graph.nodes[node]); })) {
      continue;
    }
    Pit& pit =
        map.pits.emplace_back(Pit{graph.nodes[root].origin, around(graph.nodes[root].origin, 0), members.size()});
    for (const NodeId node : members) {
      map.nodes[node] = Ground::pit;
      pit.bounds = merged(pit.bounds, around(graph.nodes[node].origin, 0));
    }
  }
  std::ranges::sort(map.pits, std::greater{},
                    [](const Pit& pit) { return std::tuple(pit.nodes, pit.origin.x, pit.origin.y, pit.origin.z); });
  return map;
}

}  // namespace gentity::nav
