// The gates' effect on edges, and the nodes at which routes start and end.
#include "nav/navigator.hpp"

#include <algorithm>

#include "nav/graph_cache.hpp"
#include "nav/stride.hpp"

namespace gentity::nav {
namespace {

/// No straight edge is longer than this, apart from rides.
constexpr float longest_straight_edge = 100;
/// A goal that has no node of its own is walked to from this far.
constexpr float last_walk = 48;
/// A goal that is only passed in the air is a last resort.
constexpr std::uint32_t cost_of_passing = 2000;

bool passes(std::span<const Vec3> path, const Goal& goal) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] == path_break) continue;
    if (goal.contains(path[i]) || (path[i - 1] != path_break && goal.contains((path[i - 1] + path[i]) * 0.5F)))
      return true;
  }
  return false;
}

}  // namespace

Navigator::Navigator(const Level& level, Team team)
    : graph_(graph_for(level)), state_(gate_state(*graph_, level, team)) {
  apply_state();
}

Navigator::Navigator(std::shared_ptr<const Graph> graph, GateState state)
    : graph_(std::move(graph)), state_(std::move(state)) {
  apply_state();
}

void Navigator::apply_state() {
  const Graph& graph = *graph_;
  open_need_sets_.reserve(graph.need_sets.size());
  for (const Range set : graph.need_sets) {
    const bool is_open = std::ranges::all_of(std::span(graph.needs).subspan(set.first, set.count),
                                             [&](Need need) { return is_met(need); });
    open_need_sets_.push_back(is_open ? 1 : 0);
  }
  if (state_.strays.empty()) return;

  behind_strays_.resize(graph.edges.size());
  for (const StraySolid& stray : state_.strays) {
    const auto test = [&](EdgeId id) {
      behind_strays_[id] = behind_strays_[id] || meets(graph.edges[id], stray.volume);
    };
    const Bounds near = origins_touching(stray.volume.bounds(), graph.survey.movement.box(false));
    for (const EdgeId id : graph.path_cells.find(near)) test(id);
    const Bounds starts = grown(near, longest_straight_edge);
    graph.node_cells.visit(starts, [&](NodeId node) {
      if (!overlap(starts, around(graph.nodes[node].origin, 0))) return;
      for (const Edge& edge : graph.edges_from(node)) {
        if (edge.detail == no_id) test(graph.id_of(edge));
      }
    });
  }
  for (const EdgeId id : graph.errands) {
    behind_strays_[id] =
        std::ranges::any_of(graph.steps_of(graph.edges[id]), [&](EdgeId step) -> bool { return behind_strays_[step]; });
  }
}

bool Navigator::meets(const Edge& edge, const Volume& volume) const {
  const Graph& graph = *graph_;
  const Bounds& body = graph.survey.movement.box(true);
  if (edge.kind == EdgeKind::operate) {
    return std::ranges::any_of(graph.steps_of(edge), [&](EdgeId step) { return meets(graph.edges[step], volume); });
  }
  if (edge.detail != no_id) return graph.survey.path_meets(graph.path_of(edge), body, volume);
  // A walker steps over what is low.
  const Bounds upper{body.mins + up(step_height - 1), body.maxs};
  return graph.survey.path_meets(std::array{graph.nodes[edge.from].origin, graph.nodes[edge.to].origin}, upper, volume);
}

Trace Navigator::trace(Vec3 from, Vec3 to) const {
  const Survey& survey = graph_->survey;
  const Sweep sweep = survey.sweep(from, to, survey.movement.box(true));
  const Bounds swept = merged(sweep.box + from, sweep.box + to);
  Trace nearest = survey.space->trace(sweep);
  const auto clip = [&](const Volume& volume) {
    const Trace hit = survey.space->trace_against(sweep, volume.shared());
    if (hit.fraction < nearest.fraction || (hit.all_solid && !nearest.all_solid)) nearest = hit;
  };
  survey.gate_cells.visit(swept, [&](std::uint32_t id) {
    const Gate& gate = survey.gates[id];
    if (gate.kind == GateKind::solid && state_.blocks[id] && overlap(swept, gate.bounds)) clip(gate.volume);
  });
  for (const StraySolid& stray : state_.strays) {
    if (overlap(swept, stray.volume.bounds())) clip(stray.volume);
  }
  return nearest;
}

std::vector<NodeId> Navigator::nodes_near(Vec3 origin, GateId floor, std::size_t most) const {
  const Graph& graph = *graph_;
  std::vector<NodeId> found;
  for (const float reach : {48.0F, 160.0F}) {
    const Bounds box = around(origin, reach);
    std::vector<std::pair<float, NodeId>> near;
    graph.node_cells.visit(box, [&](NodeId id) {
      const Node& node = graph.nodes[id];
      const bool has_floor =
          floor != no_gate ? node.floor == floor : node.floor == no_gate || state_.present[node.floor];
      const Vec3 way = node.origin - origin;
      if (has_floor && overlap(box, around(node.origin, 0)) && way.z < 64)
        near.emplace_back(length({way.x, way.y, way.z * (way.z > 0 ? 2 : 1)}), id);
    });
    std::ranges::sort(near);
    for (const auto& [distance, id] : near) {
      const Vec3 to = graph.nodes[id].origin;
      const auto is_clear = [&](Vec3 lift) {
        const Trace way = trace(origin + lift, to + lift);
        return way.fraction == 1 && !way.all_solid;
      };
      const bool is_new = std::ranges::find(found, id) == found.end();
      if (is_new && (floor != no_gate || is_clear({}) || is_clear(up(step_height)))) found.push_back(id);
      if (found.size() == most) return found;
    }
  }
  return found;
}

NodeId Navigator::node_at(Vec3 point) const {
  Vec3 origin = free_origin_near(point, [&](Vec3 place) { return !trace(place, place).all_solid; });
  std::vector<NodeId> near = nodes_near(origin, no_gate, 1);
  if (!near.empty() && length(graph_->nodes[near.front()].origin - origin) < 48) return near.front();
  const std::vector<NodeId> below = nodes_near(trace(origin, origin - up(4096)).end, no_gate, 1);
  return !below.empty() ? below.front() : !near.empty() ? near.front() : no_id;
}

std::vector<NodeId> Navigator::nodes_at(std::span<const Vec3> points) const {
  std::vector<NodeId> nodes;
  for (const Vec3 point : points) {
    if (const NodeId node = node_at(point); node != no_id) nodes.push_back(node);
  }
  return nodes;
}

std::optional<Vec3> Navigator::walk_into(const Node& node, const Goal& goal) const {
  const Vec3 middle = center(goal.area);
  const Vec3 edge = nearest_in(goal.area, node.origin);
  const Vec3 inside = edge + normalized(flat(middle - edge)) * std::min(flat_distance(middle, edge), 20.0F);
  if (node.swimming) {
    const Vec3 end = trace(node.origin, {inside.x, inside.y, std::clamp(middle.z, edge.z - 20, edge.z + 20)}).end;
    return goal.contains(end) ? std::optional(end) : std::nullopt;
  }
  const Vec3 end = stride(node.origin, inside, [&](Vec3 from, Vec3 to) { return trace(from, to); }).origin;
  return goal.contains(end) ? std::optional(end) : std::nullopt;
}

std::vector<Navigator::Ending> Navigator::endings(const Goal& goal) const {
  const Graph& graph = *graph_;
  std::vector<Ending> found;
  std::vector<NodeId> near;
  const Bounds box = grown(goal.area, last_walk);
  graph.node_cells.visit(box, [&](NodeId id) {
    const Vec3 origin = graph.nodes[id].origin;
    if (goal.contains(origin)) {
      // A player stops a few units off, so a node on the goal's very edge is not where to stop.
      const auto is_inside = [&](Vec3 direction) { return overlap(goal.area, around(origin + direction * 4, 0)); };
      const Vec3 end =
          std::ranges::all_of(compass, is_inside) ? origin : walk_into(graph.nodes[id], goal).value_or(origin);
      found.push_back({.node = id, .end = end, .cost = static_cast<std::uint32_t>(to_int(4 * length(end - origin)))});
    } else if (overlap(box, around(origin, 0))) {
      near.push_back(id);
    }
  });
  // A few nodes inside may all be on the far side of a wall, or on top of the thing.
  constexpr std::size_t enough_nodes = 16;
  for (const NodeId id : found.size() < enough_nodes ? near : std::vector<NodeId>()) {
    const Node& node = graph.nodes[id];
    if (const std::optional<Vec3> end = walk_into(node, goal)) {
      found.push_back(
          {.node = id, .end = *end, .cost = static_cast<std::uint32_t>(100 + to_int(4 * length(*end - node.origin)))});
    }
  }
  for (const EdgeId id : goal.in_passing ? graph.path_cells.find(goal.area) : std::vector<EdgeId>()) {
    const Edge& edge = graph.edges[id];
    if (passes(graph.path_of(edge), goal))
      found.push_back({edge.from, id, graph.nodes[edge.to].origin, edge.cost + cost_of_passing});
  }
  return found;
}

NodeSet Navigator::reach(std::span<const Vec3> from) const {
  return flood_from(*graph_, nodes_at(from), [&](const Edge& edge) { return is_open(edge); });
}

bool Navigator::reaches(const NodeSet& reached, const Goal& goal) const {
  bool has_node = false;
  graph_->node_cells.visit(
      goal.area, [&](NodeId id) { has_node = has_node || (reached[id] && goal.contains(graph_->nodes[id].origin)); });
  return has_node || std::ranges::any_of(endings(goal), [&](const Ending& ending) {
           return reached[ending.node] && (ending.edge == no_id || is_open(graph_->edges[ending.edge]));
         });
}

}  // namespace gentity::nav
