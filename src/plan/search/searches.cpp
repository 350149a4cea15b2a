#include "plan/search/searches.hpp"

#include <queue>

namespace gentity::plan {

Region explore_slice(StateGraph& graph, int start, const Slice& slice, std::size_t most_nodes,
                     std::optional<Team> team) {
  Region region{.nodes = {start}};
  std::unordered_set<int> seen{start};
  for (std::size_t done = 0; done < region.nodes.size() && region.is_complete;) {
    std::vector<Choice> choices;
    for (const std::size_t end = std::min(region.nodes.size(), most_nodes); done < end; ++done) {
      const std::vector<Option>& options = graph.nodes()[region.nodes[done]].options;
      for (int option = 0; option < std::ssize(options); ++option) {
        const Deed& deed = options[option].deed;
        if (graph.model.covers(slice, deed) && (!team || deed.is_open_to(*team)))
          choices.push_back({region.nodes[done], option});
      }
    }
    region.is_complete = graph.expand(choices);
    for (const auto [node, option] : choices) {
      const int edge = graph.nodes()[node].options[option].edge;
      if (edge == none) continue;
      region.edges.push_back(edge);
      if (seen.insert(graph.edges()[edge].to).second) region.nodes.push_back(graph.edges()[edge].to);
    }
    if (done == most_nodes && done < region.nodes.size()) region.is_complete = false;
  }
  return region;
}

PathTree::PathTree(const StateGraph& graph, int root)
    : graph_(graph), costs_(graph.nodes().size(), unreached), last_edges_(graph.nodes().size(), none) {
  std::vector<std::vector<int>> outgoing(costs_.size());
  for (int edge = 0; edge < std::ssize(graph.edges()); ++edge) {
    if (graph.edges()[edge].from != none) outgoing[graph.edges()[edge].from].push_back(edge);
  }
  using Entry = std::pair<std::int64_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(costs_[root] = 0, root);
  while (!open.empty()) {
    const auto [cost, node] = open.top();
    open.pop();
    if (cost > costs_[node]) continue;
    for (const int edge : outgoing[node]) {
      const int to = graph.edges()[edge].to;
      if (cost_through(edge) >= costs_[to]) continue;
      last_edges_[to] = edge;
      open.emplace(costs_[to] = cost_through(edge), to);
    }
  }
}

std::int64_t PathTree::cost_through(int edge) const {
  constexpr std::int64_t deed_cost = 1000;
  constexpr std::int64_t race_cost = 100 * deed_cost;
  const StateEdge& own = graph_.edges()[edge];
  if (!leads_to(own.from)) return unreached;
  // Of two races the earlier is the easier to bring about, and one in a move is the easier to picture.
  std::int64_t racing = 0;
  if (const std::optional<Race>& race = own.step.race) {
    const bool is_in_move = graph_.model.index.actions[race->window.action].summary.moves;
    racing = race_cost + std::min(2 * (race->window.opens / 1s) + (is_in_move ? 0 : 1), deed_cost - 1);
  }
  return costs_[own.from] + deed_cost + (own.step.deed.is_detour() ? 1 : 0) + racing +
         (own.on_foot ? 0 : off_foot_cost);
}

std::vector<int> PathTree::edges_to(int node) const {
  std::vector<int> edges;
  for (int edge = last_edges_[node]; edge != none; edge = last_edges_[graph_.edges()[edge].from]) edges.push_back(edge);
  std::ranges::reverse(edges);
  return edges;
}

std::vector<int> PathTree::edges_through(int edge) const {
  std::vector<int> edges = edges_to(graph_.edges()[edge].from);
  edges.push_back(edge);
  return edges;
}

Path steps_of(const StateGraph& graph, std::span<const int> edges) {
  Path path;
  for (const int edge : edges) path.push_back(graph.edges()[edge].step);
  return path;
}

}  // namespace gentity::plan
