#include "plan/search/planner.hpp"

#include <utility>

namespace gentity::plan {
namespace {

/// A gate that no deed turns out to open is ruled out, and the search is made again, up to this often.
constexpr int most_attempts = 24;
constexpr float running_speed = 320;

/// How a search first came to a node.
struct Arrival {
  int edge = none;
  std::size_t depth = 0;
  float seconds = 0;
};

float seconds_for(const StateGraph& graph, const StateEdge& edge, int previous) {
  const Level& start = graph.model.start();
  const Entity from = previous != none ? graph.edges()[previous].step.deed.place() : Entity{};
  const Entity to = edge.step.deed.place();
  const auto middle = [&](Entity entity) { return center(start.shared(entity).box) + start.shared(entity).origin; };
  const float walk = start.alive(from) && start.alive(to) ? length(middle(to) - middle(from)) / running_speed : 0;
  return walk + to_seconds(edge.trace.work + edge.trace.reaction);
}

}  // namespace

struct Planner::Attempt {
  const PlanRequest& request;
  bool is_thorough = false;  ///< Detours and changes of spawn are tried too.
  std::set<std::uint32_t> ruled_out;
  std::set<std::uint32_t> met;     ///< The gates that were the first in some way.
  std::set<std::uint32_t> opened;  ///< Those that some deed got out of the way.
};

struct Planner::NodeChoices {
  std::vector<int> options;
  std::vector<Entity> gates;        ///< All that are in the way of a deed that is wanted.
  std::vector<Entity> first_gates;  ///< The first on each such way.
};

Planner::Planner(StateGraph& graph) : graph_(graph) {
  if (graph.reach == nullptr) return;
  const Model& model = graph.model;
  std::vector<Entity> gates = graph.reach->gate_entities(model.start());
  // A mover that has left the places that the navigation graph knows can be in the way too.
  std::ranges::copy(model.watched(), std::back_inserter(gates));
  for (const Entity gate : gates) {
    const auto [openers, is_new] = openers_.try_emplace(gate.slot);
    if (!is_new || (model.start().shared(gate).brush_model == 0 && model.start().shared(gate).contents == 0)) continue;
    const Slice slice = model.dependencies.slice(gate);
    for (const Deed& deed : model.deeds()) {
      if (model.covers(slice, deed)) openers->second.insert(deed.team);
    }
    for (const Entity entity : model.watched()) {
      if (model.dependencies.has_entity(slice, entity) && model.long_timer_of(model.start(), entity))
        openers->second.insert(Team::free);
    }
  }
}

bool Planner::may_change(Entity gate, const Attempt& attempt) const {
  const auto found = openers_.find(gate.slot);
  if (!gate || found == openers_.end() || found->second.empty() || attempt.ruled_out.contains(gate.slot)) return false;
  return !attempt.request.team || found->second.contains(*attempt.request.team) || found->second.contains(Team::free);
}

Planner::NodeChoices Planner::choose(Simulator& simulator, int node, const Attempt& attempt) const {
  const PlanRequest& request = attempt.request;
  const Model& model = graph_.model;
  const std::vector<Option>& options = graph_.nodes()[node].options;
  const bool on_foot = request.on_foot && graph_.reach != nullptr;
  if (on_foot && !options.empty()) simulator.load(graph_.nodes()[node].snapshot);

  NodeChoices choices;
  Slice slice = request.slice;
  std::vector<bool> is_judged(options.size());
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (int number = 0; number < std::ssize(options); ++number) {
      const Deed& deed = options[number].deed;
      if (is_judged[number] || deed.kind == DeedKind::clock || (request.team && !deed.is_open_to(*request.team)))
        continue;
      if ((deed.is_detour() && !attempt.is_thorough) || !model.covers(slice, deed)) continue;
      is_judged[number] = true;
      if (!on_foot || graph_.reach->has_way(simulator.level(), deed)) {
        choices.options.push_back(number);
        continue;
      }
      has_grown = true;
      if (attempt.is_thorough) merge_slices(slice, model.spawn_slice());
      const std::vector<nav::Obstacle> obstacles =
          graph_.reach->obstacles(simulator.level(), deed, [&](Entity gate) { return may_change(gate, attempt); });
      if (!obstacles.empty()) choices.first_gates.push_back(obstacles.front().entity);
      for (const nav::Obstacle& obstacle : obstacles) {
        if (std::ranges::count(choices.gates, obstacle.entity) > 0) continue;
        choices.gates.push_back(obstacle.entity);
        merge_slices(slice, model.dependencies.slice(obstacle.entity));
      }
    }
  }
  return choices;
}

Plan Planner::search(Attempt& attempt) {
  const PlanRequest& request = attempt.request;
  std::unordered_map<int, Arrival> arrivals{{request.start, {}}};
  std::unordered_map<int, NodeChoices> chosen;
  std::vector<int> layer{request.start};
  for (std::size_t depth = 1; !layer.empty(); ++depth) {
    if (arrivals.size() > request.most_nodes || graph_.is_spent()) return {};
    std::vector<NodeChoices> results(layer.size());
    graph_.workers.run(layer.size(),
                       [&](Simulator& simulator, std::size_t i) { results[i] = choose(simulator, layer[i], attempt); });
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < layer.size(); ++i) {
      for (const int option : results[i].options) choices.push_back({layer[i], option});
      for (const Entity gate : results[i].first_gates) attempt.met.insert(gate.slot);
      if (const int edge = arrivals[layer[i]].edge; edge != none && !graph_.nodes()[layer[i]].winner) {
        for (const Entity gate : chosen[graph_.edges()[edge].from].first_gates) {
          if (std::ranges::count(results[i].gates, gate) == 0) attempt.opened.insert(gate.slot);
        }
      }
      chosen[layer[i]] = std::move(results[i]);
    }
    if (!graph_.expand(choices)) return {};

    layer.clear();
    std::optional<Arrival> best;
    for (const auto [node, option] : choices) {
      const int number = graph_.nodes()[node].options[option].edge;
      const StateEdge& edge = graph_.edges()[number];
      const Arrival arrival{number, depth, arrivals[node].seconds + seconds_for(graph_, edge, arrivals[node].edge)};
      if (request.is_goal(edge) && (!best || arrival.seconds < best->seconds)) best = arrival;
      const auto [known, is_new] = arrivals.try_emplace(edge.to, arrival);
      if (is_new) layer.push_back(edge.to);
      if (known->second.depth == depth && arrival.seconds < known->second.seconds) known->second = arrival;
    }
    if (!best) continue;
    Plan plan{Plan::Status::found};
    for (int edge = best->edge; edge != none; edge = arrivals[graph_.edges()[edge].from].edge) {
      plan.edges.insert(plan.edges.begin(), edge);
      std::ranges::copy(chosen[graph_.edges()[edge].from].gates, std::back_inserter(plan.gates));
    }
    return plan;
  }
  return {Plan::Status::impossible};
}

Plan Planner::find(const PlanRequest& request) {
  Attempt attempt{request};
  for (int count = 0; count < most_attempts; ++count) {
    attempt.met.clear();
    Plan plan = search(attempt);
    if (plan.status != Plan::Status::impossible) return plan;
    const std::size_t before = attempt.ruled_out.size();
    std::ranges::set_difference(attempt.met, attempt.opened, std::inserter(attempt.ruled_out, attempt.ruled_out.end()));
    if (attempt.ruled_out.size() > before) continue;
    plan.opened = attempt.opened;
    if (std::exchange(attempt.is_thorough, true)) return plan;
    attempt.ruled_out.clear();
  }
  return {};
}

Plan Planner::find_way_to(int start, const Deed& deed, std::optional<Team> team) {
  constexpr std::size_t most_nodes = 300;
  return find({.start = start,
               .team = team,
               .slice = graph_.model.dependencies.slice(deed.subject),
               .is_goal = [&](const StateEdge& edge) { return edge.step.deed == deed; },
               .most_nodes = most_nodes});
}

}  // namespace gentity::plan
