// Says from which states a team can still win by its own deeds.
#pragma once

#include "plan/search/state_graph.hpp"

namespace gentity::plan {

enum class Verdict : std::uint8_t {
  unknown,
  alive,
  dead,  ///< Every deed of the team has been tried, in every state that they lead to.
};

class Verdicts {
 public:
  /// Only the slice's deeds are tried. Unless `on_foot`, walls are ignored.
  Verdicts(StateGraph& graph, Team team, Slice slice, bool on_foot)
      : graph_(graph), team_(team), slice_(std::move(slice)), on_foot_(on_foot) {}

  [[nodiscard]] Team team() const { return team_; }
  [[nodiscard]] Verdict of(int node) const { return node < std::ssize(verdicts_) ? verdicts_[node] : Verdict::unknown; }
  /// Searches on from these nodes until each has a verdict, or a limit is reached.
  void decide(std::span<const int> nodes);
  /// The edges by which the team wins from a node that is alive.
  [[nodiscard]] std::vector<int> win_from(int node) const;

 private:
  [[nodiscard]] bool can_take(const StateEdge& edge) const;
  void catch_up();
  void mark_alive(int node, int edge);
  /// The deeds of the step that first led to the node.
  [[nodiscard]] std::pair<Deed, Deed> cause_of(int node) const;
  /// The next deed of what revived another state with the same cause; nothing if it has run out or does not apply.
  [[nodiscard]] std::optional<Choice> next_remedy(int node) const;
  /// The untried options nearest to the node. If there are none, the node and all that it leads to are marked dead.
  std::vector<Choice> frontier_of(int node);

  StateGraph& graph_;
  Team team_;
  Slice slice_;
  bool on_foot_;
  std::vector<Verdict> verdicts_;
  std::vector<int> winning_edges_;  ///< By node that is alive: the first edge of a win.
  std::size_t edges_seen_ = 0;
  std::map<std::pair<Deed, Deed>, std::vector<Deed>> remedies_;
};

}  // namespace gentity::plan
