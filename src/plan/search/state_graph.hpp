// The states that deeds lead to. It grows as searches ask for steps, and each step is simulated only once.
#pragma once

#include <deque>

#include "plan/search/reach.hpp"
#include "plan/search/workers.hpp"

namespace gentity::plan {

/// A deed that is possible in a state.
struct Option {
  Deed deed;
  int edge = none;  ///< `none` until it has been tried.
};

/// A state in which the level has settled.
struct StateNode {
  Snapshot snapshot;
  std::vector<Option> options;
  std::vector<int> incoming;       ///< Edges.
  std::optional<Team> winner;      ///< Set if the round is over.
  std::vector<Diagnostic> faults;  ///< What the graph's judge found.
};

struct StateEdge {
  int from = none;  ///< `none` for the edge into a root.
  int to = none;
  Step step;
  StepTrace trace;          ///< Of a race, from its window on.
  bool on_foot = true;      ///< False if the deed is known to have no way.
  std::vector<Race> races;  ///< Those that the step offers.
};

struct Choice {
  int node = none;
  int option = none;
};

/// What has run in any step so far.
struct ScriptCoverage {
  std::vector<bool> handlers;
  std::vector<bool> actions;
  std::vector<std::set<std::int32_t>> values;  ///< By accumulator: at least one of each class that it has had.
};

class StateGraph {
 public:
  static constexpr std::size_t most_states = 20'000;
  /// Finds the faults of a state. Any thread may call it.
  using Judge = std::function<std::vector<Diagnostic>(const Level&)>;

  /// Without `ways`, every deed counts as being on foot.
  StateGraph(const Model& map_model, Workers& team, const Reach* ways, Judge judge = nullptr);

  const Model& model;
  Workers& workers;
  const Reach* const reach;

  [[nodiscard]] const std::deque<StateNode>& nodes() const { return nodes_; }
  [[nodiscard]] const std::deque<StateEdge>& edges() const { return edges_; }
  [[nodiscard]] const ScriptCoverage& coverage() const { return coverage_; }
  /// Whether time or room has run out, so that the graph grows no more.
  [[nodiscard]] bool is_spent() const { return nodes_.size() >= most_states || workers.is_out_of_time(); }

  /// Lets a level of the map settle, and returns its node.
  int add_root(const Snapshot& snapshot);
  /// Tries the options that have not been tried. Returns false if the graph is spent before all are.
  bool expand(std::span<const Choice> choices, bool checks_ways = true);
  /// The edge of a deed, which is tried now if need be; `none` if it is not possible, or the graph is spent.
  int edge_for(int node, const Deed& deed);
  /// Tries some of the races that an edge offers. Returns the edges of those whose deeds could land.
  std::vector<int> try_races(int edge, std::span<const Race> races);

 private:
  struct Result;

  [[nodiscard]] Result finish(Simulator& simulator, const std::vector<Deed>& possible_before, bool lists_races) const;
  int add(int from, const Step& step, Result result);

  Judge judge_;
  std::deque<StateNode> nodes_;
  std::deque<StateEdge> edges_;
  std::unordered_map<std::uint64_t, int> node_by_key_;
  /// Where an escort ends that has passed through a moment with this key, and how long it has yet to go.
  std::unordered_map<std::uint64_t, std::pair<int, Time>> escort_ends_;
  ScriptCoverage coverage_;
};

}  // namespace gentity::plan
