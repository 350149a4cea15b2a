#include "nav/graph.hpp"

#include <numeric>

#include "nav/geometry.hpp"

namespace gentity::nav {

std::string_view to_string(EdgeKind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"walk", "crouch", "swim", "drop", "jump", "climb", "descend", "launch", "teleport", "ride", "operate"});
  return names.at(static_cast<std::size_t>(kind));
}

std::span<const Vec3> Graph::path_of(const Edge& edge) const {
  if (edge.detail == no_id) return {};
  return std::span(path_points).subspan(details[edge.detail].path.first, details[edge.detail].path.count);
}

std::span<const EdgeId> Graph::steps_of(const Edge& edge) const {
  if (edge.detail == no_id) return {};
  return std::span(steps).subspan(details[edge.detail].steps.first, details[edge.detail].steps.count);
}

void index_graph(Graph& graph) {
  constexpr std::size_t points_in_a_box = 6;
  graph.first_edge.assign(graph.nodes.size() + 1, 0);
  graph.errands.clear();
  std::vector<CellIndex::Item> items;
  for (const Edge& edge : graph.edges) {
    ++graph.first_edge[edge.from + 1];
    if (edge.kind == EdgeKind::operate) graph.errands.push_back(graph.id_of(edge));
    const std::span<const Vec3> path = graph.path_of(edge);
    for (std::size_t i = 1, in_box = points_in_a_box; i < path.size(); ++i, ++in_box) {
      if (path[i - 1] == path_break || path[i] == path_break) {
        in_box = points_in_a_box;
      } else if (in_box >= points_in_a_box) {
        items.push_back({graph.id_of(edge), bounds_of(path[i - 1], path[i])});
        in_box = 0;
      } else {
        items.back().bounds = merged(items.back().bounds, {path[i], path[i]});
      }
    }
  }
  std::partial_sum(graph.first_edge.begin(), graph.first_edge.end(), graph.first_edge.begin());
  graph.path_cells = CellIndex(items, 128, 128);

  items.clear();
  for (NodeId id = 0; id < graph.nodes.size(); ++id) items.push_back({id, around(graph.nodes[id].origin, 0)});
  graph.node_cells = CellIndex(items, 64, 512);
}

ReverseEdges::ReverseEdges(const Graph& graph) : first_(graph.nodes.size() + 1), ids_(graph.edges.size()) {
  for (const Edge& edge : graph.edges) ++first_[edge.to + 1];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  std::vector<std::uint32_t> next = first_;
  for (const Edge& edge : graph.edges) ids_[next[edge.to]++] = graph.id_of(edge);
}

}  // namespace gentity::nav
