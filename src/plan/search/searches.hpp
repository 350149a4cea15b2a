// Searches of a `StateGraph` that ignore walls, and paths through what has been found.
#pragma once

#include "plan/search/state_graph.hpp"

namespace gentity::plan {

/// The states and steps that a slice's deeds lead to, in breadth-first order.
struct Region {
  std::vector<int> nodes;
  std::vector<int> edges;
  bool is_complete = true;
};

/// Tries every deed of the slice in every state that they lead to, or only those that are open to one team.
Region explore_slice(StateGraph& graph, int start, const Slice& slice, std::size_t most_nodes,
                     std::optional<Team> team = {});

/// The best known path from a node to each other one. Fewer deeds with no way come first, then fewer races, and then
/// fewer deeds.
class PathTree {
 public:
  PathTree(const StateGraph& graph, int root);

  [[nodiscard]] bool leads_to(int node) const {
    return node >= 0 && node < std::ssize(costs_) && costs_[node] != unreached;
  }
  /// The cost of the path that ends with this edge. Lower is better.
  [[nodiscard]] std::int64_t cost_through(int edge) const;
  [[nodiscard]] bool is_on_foot(int node) const { return costs_[node] < off_foot_cost; }
  [[nodiscard]] std::vector<int> edges_to(int node) const;
  [[nodiscard]] std::vector<int> edges_through(int edge) const;

 private:
  static constexpr std::int64_t unreached = std::numeric_limits<std::int64_t>::max();
  static constexpr std::int64_t off_foot_cost = std::int64_t{1} << 40;

  const StateGraph& graph_;
  std::vector<std::int64_t> costs_;
  std::vector<int> last_edges_;
};

Path steps_of(const StateGraph& graph, std::span<const int> edges);

}  // namespace gentity::plan
