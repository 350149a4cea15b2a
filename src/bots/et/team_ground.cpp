#include "bots/et/team_ground.hpp"

#include "nav/geometry.hpp"

namespace gentity::bots {

void TeamGround::update(const Level& level) {
  nav::GateState gates = nav::gate_state(*graph_, level, team_);
  gates.strays.clear();
  std::vector<Vec3> spawns = nav::spawn_points(level, team_);
  if (navigator_ && navigator_->state() == gates && spawns == spawns_) return;
  navigator_.emplace(graph_, std::move(gates));
  spawns_ = std::move(spawns);
  spawn_nodes_ = navigator_->nodes_at(spawns_);
  reached_ = nav::flood_from(*graph_, spawn_nodes_, [&](const nav::Edge& edge) { return navigator_->is_open(edge); });
  ++version_;
}

bool TeamGround::is_footing(nav::NodeId id) const {
  return reached_[id] && !graph_->nodes[id].harmful && !graph_->nodes[id].swimming;
}

std::vector<Vec3> TeamGround::spots_in(const nav::Goal& goal) const {
  std::vector<Vec3> spots;
  graph_->node_cells.visit(goal.area, [&](nav::NodeId id) {
    if (is_footing(id) && goal.contains(graph_->nodes[id].origin)) spots.push_back(graph_->nodes[id].origin);
  });
  return spots;
}

nav::NodeId TeamGround::node_near(Vec3 point, float reach) const {
  nav::NodeId nearest = nav::no_id;
  graph_->node_cells.visit(nav::around(point, reach), [&](nav::NodeId id) {
    const float distance = length(graph_->nodes[id].origin - point);
    if (distance >= reach || !is_footing(id)) return;
    nearest = id;
    reach = distance;
  });
  return nearest;
}

std::optional<nav::Route> TeamGround::route_to(const nav::Goal& goal) const {
  // A search that fails visits every node.
  return reaches(goal) ? navigator_->route_from_nodes(spawn_nodes_, goal) : std::nullopt;
}

std::vector<nav::NodeId> nodes_by_walk(const nav::Navigator& navigator, nav::NodeId start, float radius) {
  if (start == nav::no_id) return {};
  const nav::Graph& graph = navigator.graph();
  const Vec3 middle = graph.nodes[start].origin;
  nav::NodeSet seen(graph.nodes.size());
  seen[start] = true;
  std::vector<nav::NodeId> nodes{start};
  for (std::size_t done = 0; done < nodes.size(); ++done) {
    for (const nav::Edge& edge : graph.edges_from(nodes[done])) {
      if (edge.kind != nav::EdgeKind::walk || seen[edge.to] || !navigator.is_open(edge)) continue;
      seen[edge.to] = true;
      const nav::Node& node = graph.nodes[edge.to];
      if (!node.harmful && length(node.origin - middle) <= radius) nodes.push_back(edge.to);
    }
  }
  return nodes;
}

}  // namespace gentity::bots
