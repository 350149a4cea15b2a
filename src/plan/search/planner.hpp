// Finds the fewest deeds that lead to a goal. On foot it also tries whatever opens the gates that are in the way.
#pragma once

#include "plan/search/state_graph.hpp"

namespace gentity::plan {

struct PlanRequest {
  int start = none;
  std::optional<Team> team;  ///< Only this team acts. By default both do.
  Slice slice;               ///< All that can affect the goal, apart from gates.
  std::function<bool(const StateEdge&)> is_goal;
  bool on_foot = true;
  std::size_t most_nodes = 2000;
};

struct Plan {
  enum class Status : std::uint8_t {
    found,
    impossible,  ///< Every state that the deeds lead to has been tried.
    unknown,     ///< A limit was reached first.
  };

  Status status = Status::unknown;
  std::vector<int> edges;
  std::vector<Entity> gates;       ///< Those that were in the way at some point of the plan.
  std::set<std::uint32_t> opened;  ///< If there is no plan: the slots of the gates that some deed got out of the way.
};

class Planner {
 public:
  explicit Planner(StateGraph& graph);

  /// Of the plans with the fewest deeds it returns the quickest, by the deeds' times and the distances between them.
  Plan find(const PlanRequest& request);
  /// The shortest plan on foot that ends with this deed. `team` is as in `PlanRequest`.
  Plan find_way_to(int start, const Deed& deed, std::optional<Team> team);

 private:
  struct Attempt;
  struct NodeChoices;

  [[nodiscard]] NodeChoices choose(Simulator& simulator, int node, const Attempt& attempt) const;
  [[nodiscard]] bool may_change(Entity gate, const Attempt& attempt) const;
  Plan search(Attempt& attempt);

  StateGraph& graph_;
  /// By the gate's slot: the teams whose deeds can affect it, and `Team::free` if it may change with no deed.
  std::unordered_map<std::uint32_t, std::set<Team>> openers_;
};

}  // namespace gentity::plan
