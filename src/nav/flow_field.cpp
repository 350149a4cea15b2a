#include "nav/flow_field.hpp"

#include <algorithm>
#include <queue>

namespace gentity::nav {

FlowField::FlowField(const Navigator& navigator, const WalkGrid& grid, Goal goal)
    : goal_(std::move(goal)), endings_(navigator.endings(goal_)) {
  const Graph& graph = navigator.graph();
  std::erase_if(endings_, [&](const Navigator::Ending& ending) {
    return ending.edge != no_id && !navigator.is_open(graph.edges[ending.edge]);
  });
  std::ranges::sort(endings_, {},
                    [](const Navigator::Ending& each) { return std::tuple(each.node, each.cost, each.edge); });

  std::vector<std::uint32_t> costs(graph.nodes.size(), no_id);
  exits_.resize(graph.nodes.size(), at_an_ending);
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
  const auto offer = [&](NodeId node, std::uint64_t cost, std::uint8_t exit) {
    if (cost >= costs[node]) return;
    costs[node] = static_cast<std::uint32_t>(cost);
    exits_[node] = exit;
    open.push(cost << 32 | node);
  };
  for (const Navigator::Ending& ending : endings_) offer(ending.node, ending.cost, at_an_ending);
  while (!open.empty()) {
    const auto node = static_cast<NodeId>(open.top() & no_id);
    const std::uint64_t cost = open.top() >> 32;
    open.pop();
    if (cost != costs[node]) continue;
    for (const EdgeId id : grid.reverse_edges().into(node)) {
      const Edge& edge = graph.edges[id];
      const EdgeId exit = id - graph.first_edge[edge.from];
      if (exit < at_an_ending && navigator.is_open(edge))
        offer(edge.from, cost + edge.cost + grid.surcharges()[node], static_cast<std::uint8_t>(exit));
    }
  }

  costs_.reserve(costs.size());
  for (const std::uint32_t cost : costs)
    costs_.push_back(cost == no_id ? no_way : static_cast<std::uint16_t>(std::min(cost / cost_unit, no_way - 1U)));
}

std::optional<Route> FlowField::route_from(const Navigator& navigator, NodeId start) const {
  const std::optional<float> seconds = seconds_from(start);
  if (!seconds) return std::nullopt;
  const Graph& graph = navigator.graph();
  Route route{.seconds = *seconds, .start = start};
  route.edges.reserve(64);
  NodeId node = start;
  while (exits_[node] != at_an_ending) {
    const Edge& edge = graph.edges[route.edges.emplace_back(graph.first_edge[node] + exits_[node])];
    if (!navigator.is_open(edge)) return std::nullopt;
    node = edge.to;
  }
  const Navigator::Ending& ending = *std::ranges::lower_bound(endings_, node, {}, &Navigator::Ending::node);
  if (ending.edge != no_id) route.edges.push_back(ending.edge);
  route.end = ending.end;
  return route;
}

}  // namespace gentity::nav
