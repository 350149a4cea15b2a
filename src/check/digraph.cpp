#include "check/digraph.hpp"

#include <algorithm>
#include <limits>

namespace gentity::check {

std::vector<bool> reached_from(const Digraph& graph, std::vector<std::size_t> roots) {
  std::vector<bool> reached(graph.size());
  while (!roots.empty()) {
    const std::size_t vertex = roots.back();
    roots.pop_back();
    if (reached[vertex]) continue;
    reached[vertex] = true;
    roots.insert(roots.end(), graph[vertex].begin(), graph[vertex].end());
  }
  return reached;
}

// Tarjan's algorithm, with a vertex's place on the stack for its number.
std::vector<std::vector<std::size_t>> knots_of(const Digraph& graph) {
  constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
  constexpr std::size_t finished = unseen - 1;
  struct Visit {
    std::size_t vertex;
    std::size_t place;
    std::size_t next_edge = 0;
  };
  std::vector<std::size_t> lowest(graph.size(), unseen);
  std::vector<std::size_t> stack;
  std::vector<Visit> path;
  std::vector<std::vector<std::size_t>> knots;
  const auto enter = [&](std::size_t vertex) {
    lowest[vertex] = stack.size();
    path.push_back({vertex, stack.size()});
    stack.push_back(vertex);
  };

  for (std::size_t root = 0; root < graph.size(); ++root) {
    if (lowest[root] == unseen) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::vector<std::size_t>& edges = graph[visit.vertex];
      if (visit.next_edge < edges.size()) {
        const std::size_t next = edges[visit.next_edge];
        if (lowest[next] == unseen) {
          enter(next);
        } else {
          lowest[visit.vertex] = std::min(lowest[visit.vertex], lowest[next]);
          ++visit.next_edge;
        }
        continue;
      }
      if (lowest[visit.vertex] == visit.place) {
        std::vector<std::size_t> knot(stack.begin() + static_cast<std::ptrdiff_t>(visit.place), stack.end());
        stack.resize(visit.place);
        for (const std::size_t member : knot) lowest[member] = finished;
        if (knot.size() > 1 || std::ranges::find(edges, visit.vertex) != edges.end()) knots.push_back(std::move(knot));
      }
      path.pop_back();
    }
  }
  return knots;
}

}  // namespace gentity::check
