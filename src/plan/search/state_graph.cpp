#include "plan/search/state_graph.hpp"

#include <utility>

#include "engine/level/digest.hpp"
#include "engine/level/rules.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/puppets.hpp"

namespace gentity::plan {
namespace {

/// Tasks in one batch do not see each other's states. The size must not depend on the number of threads.
constexpr std::size_t batch_size = 32;
/// An escort's state is hashed at one move in this many, since a hash costs as much as many frames.
constexpr int moves_between_keys = 3;

bool can_race(const Deed& deed) {
  return deed.kind == DeedKind::recover ||
         (!deed.is_detour() && deed.kind != DeedKind::wait && deed.kind != DeedKind::stand);
}

/// Lists the deeds that can land in each window of a step.
class RaceLister {
 public:
  RaceLister(const Model& model, const std::vector<Deed>& possible_before) : model_(model) {
    for (const Deed& deed : possible_before) ready_at_[deed] = 0ms;
  }

  void add(const Level& level, const Window& window, const std::optional<Deed>& held, std::vector<Race>& races) {
    for (const Deed& deed : model_.scripted_deeds()) {
      if (!can_race(deed) || (held && deed.is_held())) continue;
      if (!is_possible(level, deed)) {
        ready_at_.erase(deed);
        continue;
      }
      const Time ready = ready_at_.try_emplace(deed, window.opens + least_duration(level, deed)).first->second;
      races.push_back({window, std::max(ready - window.opens, 0ms), deed});
    }
    if (held) races.push_back({window, 0ms, {DeedKind::leave, held->team, held->subject}});
  }

 private:
  const Model& model_;
  std::map<Deed, Time> ready_at_;  ///< When a deed that is possible can land, from the start of the step.
};

}  // namespace

struct StateGraph::Result {
  int known = none;  ///< The node, if it was in the graph when the batch began.
  std::uint64_t key = 0;
  StateNode node;
  StepTrace trace;
  std::vector<Race> races;
  std::vector<std::pair<std::uint64_t, Time>> escort_keys;  ///< With the times at which they were passed.
  bool on_foot = true;
};

StateGraph::StateGraph(const Model& map_model, Workers& team, const Reach* ways, Judge judge)
    : model(map_model), workers(team), reach(ways), judge_(std::move(judge)) {
  coverage_ = {std::vector<bool>(model.index.handlers.size()), std::vector<bool>(model.index.actions.size()),
               std::vector<std::set<std::int32_t>>(model.index.accumulators.size(), {0})};
  for (const int handler : model.start_handlers()) coverage_.handlers[handler] = true;
  for (const int number : model.start_actions()) {
    coverage_.actions[number] = true;
    const IndexedScriptAction& action = model.index.actions[number];
    if (!action.is_write()) continue;
    std::set<std::int32_t>& values = coverage_.values[action.accumulator];
    if (const auto value = value_after(*action.summary.accumulator, 0)) values.insert(*value);
    const IndexedAccumulator& accumulator = model.index.accumulators[action.accumulator];
    for (const Entity owner : model.dependencies.owners_of(model.index.handlers[action.handler].block)) {
      values.insert(value_of(model.start(), accumulator, owner));
    }
  }
}

StateGraph::Result StateGraph::finish(Simulator& simulator, const std::vector<Deed>& possible_before,
                                      bool lists_races) const {
  const Level& level = simulator.level();
  Result result;
  RaceLister lister(model, possible_before);
  Time remaining{};
  simulator.settle([&](const Window& window) {
    if (lists_races) lister.add(level, window, simulator.held(), result.races);
    const IndexedScriptAction& action = model.index.actions[window.action];
    if (!simulator.held() || !action.summary.moves || action.handler % moves_between_keys != 0) return false;
    const Deed& held = *simulator.held();
    const std::uint64_t key = mixed(mixed(model.key(level), static_cast<std::uint64_t>(window.action)),
                                    std::uint64_t{held.subject.slot} << 8U | static_cast<std::uint64_t>(held.team));
    const auto end = escort_ends_.find(key);
    if (end == escort_ends_.end()) {
      result.escort_keys.emplace_back(key, window.opens);
      return false;
    }
    std::tie(result.known, remaining) = end->second;
    return true;
  });
  result.trace = simulator.take_trace();
  result.trace.reaction += remaining;
  if (result.known != none) return result;

  result.key = model.key(level);
  if (const auto known = node_by_key_.find(result.key); known != node_by_key_.end()) {
    result.known = known->second;
    return result;
  }
  result.node.snapshot = Snapshot(level);
  if (rules_of(level).outcome(level)) {
    result.node.winner = et::round_of(level).winner.value_or(et::axis);
    return result;
  }
  for (const Deed& deed : model.possible_deeds(level)) result.node.options.push_back({deed});
  if (!result.trace.settled || model.clock_key(level) != 0) result.node.options.push_back({{.subject = world_entity}});
  if (judge_) result.node.faults = judge_(level);
  return result;
}

int StateGraph::add(int from, const Step& step, Result result) {
  int to = result.known;
  if (to == none) {
    const auto [known, is_new] = node_by_key_.try_emplace(result.key, static_cast<int>(nodes_.size()));
    if (is_new) nodes_.push_back(std::move(result.node));
    to = known->second;
  }
  for (const auto& [key, passed] : result.escort_keys) {
    escort_ends_.try_emplace(key, to, std::max(result.trace.reaction - passed, 0ms));
  }
  for (const int handler : result.trace.handlers) coverage_.handlers[handler] = true;
  for (const int action : result.trace.actions) coverage_.actions[action] = true;
  for (const auto& [accumulator, value] : std::exchange(result.trace.values, {}))
    coverage_.values[accumulator].insert(value);
  edges_.push_back({from, to, step, std::move(result.trace), result.on_foot, std::move(result.races)});
  return nodes_[to].incoming.emplace_back(static_cast<int>(edges_.size()) - 1);
}

int StateGraph::add_root(const Snapshot& snapshot) {
  Simulator& simulator = workers.own();
  simulator.load(snapshot);
  add_puppets(simulator.level(), model.deeds());
  return edges_[add(none, {}, finish(simulator, {}, false))].to;
}

bool StateGraph::expand(std::span<const Choice> choices, bool checks_ways) {
  std::vector<Choice> untried;
  std::set<std::pair<int, int>> listed;
  std::ranges::copy_if(choices, std::back_inserter(untried), [&](const Choice& choice) {
    return nodes_[choice.node].options[choice.option].edge == none && listed.emplace(choice.node, choice.option).second;
  });
  for (std::span<const Choice> rest = untried; !rest.empty();) {
    if (is_spent()) return false;
    const std::span<const Choice> batch = rest.first(std::min(rest.size(), batch_size));
    rest = rest.subspan(batch.size());
    std::vector<Result> results(batch.size());
    workers.run(batch.size(), [&](Simulator& simulator, std::size_t number) {
      const StateNode& node = nodes_[batch[number].node];
      const Deed& deed = node.options[batch[number].option].deed;
      simulator.load(node.snapshot);
      const bool on_foot = !checks_ways || reach == nullptr || reach->has_way(simulator.level(), deed);
      simulator.perform(deed);
      std::vector<Deed> possible;
      for (const Option& option : node.options) {
        if (option.deed != deed) possible.push_back(option.deed);
      }
      results[number] = finish(simulator, possible, checks_ways && !deed.is_detour());
      results[number].on_foot = on_foot;
    });
    for (std::size_t number = 0; number < batch.size(); ++number) {
      const auto [node, option] = batch[number];
      const int edge = add(node, {nodes_[node].options[option].deed}, std::move(results[number]));
      nodes_[node].options[option].edge = edge;
    }
  }
  return true;
}

int StateGraph::edge_for(int node, const Deed& deed) {
  const std::vector<Option>& options = nodes_[node].options;
  const auto found = std::ranges::find(options, deed, &Option::deed);
  if (found == options.end()) return none;
  const Choice choice{node, static_cast<int>(found - options.begin())};
  expand({&choice, 1});
  return found->edge;
}

std::vector<int> StateGraph::try_races(int edge, std::span<const Race> races) {
  const int from = edges_[edge].from;
  const Deed first = edges_[edge].step.deed;
  std::map<int, std::optional<std::pair<Snapshot, std::optional<Deed>>>> moments;
  for (const Race& race : races) moments[race.window.action];
  Simulator& own = workers.own();
  own.load(nodes_[from].snapshot);
  own.perform(first);
  std::size_t missing = moments.size();
  own.settle([&](const Window& window) {
    const auto moment = moments.find(window.action);
    if (moment == moments.end()) return false;
    moment->second.emplace(Snapshot(own.level()), own.held());
    return --missing == 0;
  });

  // The way of a racing deed is not searched anew. It has one unless it lacks one both before and after the step.
  const auto lacks_way = [&](int node, const Deed& deed) {
    const auto option = std::ranges::find(nodes_[node].options, deed, &Option::deed);
    const bool is_known = option != nodes_[node].options.end() && option->edge != none;
    return is_known ? std::optional(!edges_[option->edge].on_foot) : std::nullopt;
  };
  std::vector<int> added;
  for (std::span<const Race> rest = races; !rest.empty() && !is_spent();) {
    const std::span<const Race> batch = rest.first(std::min(rest.size(), batch_size));
    rest = rest.subspan(batch.size());
    std::vector<std::optional<Result>> results(batch.size());
    workers.run(batch.size(), [&](Simulator& simulator, std::size_t number) {
      const auto& moment = moments.at(batch[number].window.action);
      if (!moment) return;
      simulator.load(moment->first, moment->second);
      const Deed& second = batch[number].deed;
      const bool on_foot =
          edges_[edge].on_foot && !(lacks_way(from, second).value_or(true) &&
                                    lacks_way(edges_[edge].to, second).value_or(lacks_way(from, second).has_value()));
      if (!simulator.interrupt(batch[number])) return;
      results[number].emplace(finish(simulator, {}, false)).on_foot = on_foot;
    });
    for (std::size_t number = 0; number < batch.size(); ++number) {
      if (std::optional<Result>& result = results[number])
        added.push_back(add(from, {first, batch[number]}, std::move(*result)));
    }
  }
  return added;
}

}  // namespace gentity::plan
