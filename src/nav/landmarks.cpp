#include "nav/landmarks.hpp"

#include "nav/graph.hpp"

namespace gentity::nav {
namespace {

/// Costs are capped at this many units, which also stands for no way at all.
constexpr std::int16_t farthest = 16'000;

/// Dijkstra's search with a bucket for each unit.
std::vector<std::int16_t> costs_around(std::size_t node_count, NodeId start, const auto& for_each_neighbour) {
  std::vector<std::uint32_t> costs(node_count, farthest * landmark_unit);
  struct Entry {
    NodeId node;
    std::uint32_t older;
  };
  std::vector<Entry> entries{{start, no_id}};
  std::vector<std::uint32_t> newest(farthest, no_id);
  newest[0] = costs[start] = 0;
  for (std::uint32_t bucket = 0; bucket < newest.size(); ++bucket) {
    while (newest[bucket] != no_id) {
      const Entry entry = entries[newest[bucket]];
      newest[bucket] = entry.older;
      const std::uint32_t here = costs[entry.node];
      if (here / landmark_unit != bucket) continue;
      for_each_neighbour(entry.node, [&](NodeId other, std::uint32_t cost) {
        if (cost >= costs[other] || here + cost >= costs[other]) return;
        costs[other] = here + cost;
        entries.push_back({other, newest[costs[other] / landmark_unit]});
        newest[costs[other] / landmark_unit] = static_cast<std::uint32_t>(entries.size() - 1);
      });
    }
  }
  std::vector<std::int16_t> units(node_count);
  std::ranges::transform(costs, units.begin(),
                         [](std::uint32_t cost) { return static_cast<std::int16_t>(cost / landmark_unit); });
  return units;
}

}  // namespace

Landmarks choose_landmarks(const Graph& graph) {
  const std::size_t count = graph.nodes.size();
  Landmarks landmarks(count);
  if (count == 0) return landmarks;
  const ReverseEdges reverse(graph);
  const auto forward = [&](NodeId node, const auto& visit) {
    for (const Edge& edge : graph.edges_from(node)) visit(edge.to, edge.cost);
  };
  const auto backward = [&](NodeId node, const auto& visit) {
    for (const EdgeId id : reverse.into(node)) visit(graph.edges[id].from, graph.edges[id].cost);
  };

  // The first landmark is a spawn point. Each later one has the longest round trip to the nearest of those before it.
  constexpr int no_round_trip = 2 * farthest;
  NodeId landmark = 0;
  std::vector<int> round_trip(count, no_round_trip);
  for (std::size_t i = 0; i < LandmarkCosts().size(); i += 2) {
    const std::vector<std::int16_t> to = costs_around(count, landmark, backward);
    const std::vector<std::int16_t> from = costs_around(count, landmark, forward);
    std::vector<NodeId> one_way;
    for (NodeId node = 0; node < count; ++node) {
      landmarks[node][i] = to[node];
      landmarks[node][i + 1] = static_cast<std::int16_t>(-from[node]);
      if (from[node] == farthest) continue;
      if (to[node] < farthest) round_trip[node] = std::min(round_trip[node], to[node] + from[node]);
      if (round_trip[node] == no_round_trip) one_way.push_back(node);
    }
    for (NodeId node = 0; node < count; ++node) {
      if (round_trip[node] != no_round_trip && round_trip[node] > round_trip[landmark]) landmark = node;
    }
    // Much of the map may lie beyond a drop from the spawn point.
    if (one_way.size() > count / 4) landmark = one_way[one_way.size() * (i + 4) / 20];
  }
  return landmarks;
}

}  // namespace gentity::nav
