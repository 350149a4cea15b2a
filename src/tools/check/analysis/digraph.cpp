#include "tools/check/analysis/digraph.hpp"

#include <algorithm>
#include <limits>

namespace gentity::check {

std::vector<bool> reachable_from(const Digraph& graph, std::vector<std::size_t> roots) {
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

// Tarjan's algorithm. A vertex's position on the stack serves as its index.
std::vector<std::vector<std::size_t>> cyclic_components(const Digraph& graph) {
  constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
  constexpr std::size_t finished = unseen - 1;
  struct SearchFrame {
    std::size_t vertex;
    std::size_t place;
    std::size_t next_edge = 0;
  };
  std::vector<std::size_t> lowest(graph.size(), unseen);
  std::vector<std::size_t> stack;
  std::vector<SearchFrame> path;
  std::vector<std::vector<std::size_t>> components;
  const auto enter = [&](std::size_t vertex) {
    lowest[vertex] = stack.size();
    path.push_back({vertex, stack.size()});
    stack.push_back(vertex);
  };

  for (std::size_t root = 0; root < graph.size(); ++root) {
    if (lowest[root] == unseen) enter(root);
    while (!path.empty()) {
      SearchFrame& frame = path.back();
      const std::vector<std::size_t>& edges = graph[frame.vertex];
      if (frame.next_edge < edges.size()) {
        const std::size_t next = edges[frame.next_edge];
        if (lowest[next] == unseen) {
          enter(next);
        } else {
          lowest[frame.vertex] = std::min(lowest[frame.vertex], lowest[next]);
          ++frame.next_edge;
        }
        continue;
      }
      if (lowest[frame.vertex] == frame.place) {
        std::vector<std::size_t> component(stack.begin() + static_cast<std::ptrdiff_t>(frame.place), stack.end());
        stack.resize(frame.place);
        for (const std::size_t member : component) lowest[member] = finished;
        if (component.size() > 1 || std::ranges::find(edges, frame.vertex) != edges.end())
          components.push_back(std::move(component));
      }
      path.pop_back();
    }
  }
  return components;
}

}  // namespace gentity::check
