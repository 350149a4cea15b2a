#include "tools/explore/blame.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::IndexedScriptAction;
using plan::none;

/// All that some steps ran.
struct LinesRun {
  std::set<int> actions;
  std::set<std::pair<int, bool>> tests;
  std::set<int> discarded;

  void add(const plan::StepTrace& trace) {
    actions.insert(trace.actions.begin(), trace.actions.end());
    tests.insert(trace.tests.begin(), trace.tests.end());
    for (const plan::Discard& discard : trace.discards) discarded.insert(discard.victim);
  }
};

/// What the team's known steps from a node run.
LinesRun run_after(const plan::StateGraph& graph, int start, Team team) {
  LinesRun run;
  std::vector<int> nodes{start};
  std::set<int> seen{start};
  for (std::size_t done = 0; done < nodes.size(); ++done) {
    for (const auto& [deed, edge] : graph.nodes()[nodes[done]].options) {
      if (edge == none || !deed.is_open_to(team)) continue;
      run.add(graph.edges()[edge].trace);
      if (seen.insert(graph.edges()[edge].to).second) nodes.push_back(graph.edges()[edge].to);
    }
  }
  return run;
}

bool has_lasting_effect(const IndexedScriptAction& action) {
  return action.is_write() || !action.changed_name().empty() || action.name() == "remove" ||
         action.name() == "wm_endround" || action.name() == "wm_setwinner";
}

/// Whether the two actions change the same thing in different ways.
bool undoes(const IndexedScriptAction& later, const IndexedScriptAction& action) {
  if (later.name() == action.name() && later.source->text == action.source->text) return false;
  if (!action.is_write())
    return !action.changed_name().empty() && equal_ignoring_case(later.changed_name(), action.changed_name());
  if (!later.is_write() || later.accumulator != action.accumulator) return false;
  const auto is_of_bit = [](const IndexedScriptAction& write) {
    const auto operation = write.summary.accumulator->operation;
    return operation == et::AccumOperation::bitset || operation == et::AccumOperation::bitreset;
  };
  return !is_of_bit(action) || !is_of_bit(later) ||
         later.summary.accumulator->operand == action.summary.accumulator->operand;
}

/// Follows the callers of a handler that never runs back to where running stops.
Blame blame_unreached(const Context& context, int action, std::set<int>& visited) {
  const plan::ScriptIndex& index = context.model.index;
  const plan::ScriptCoverage& coverage = context.graph.coverage();
  const int number = index.actions[action].handler;
  const plan::IndexedHandler& handler = index.handlers[number];
  if (coverage.handlers[number]) {
    const auto unreached = std::ranges::find_if(handler.actions, [&](int other) { return !coverage.actions[other]; });
    if (unreached == handler.actions.begin() || unreached == handler.actions.end()) return {handler.source->line, ""};
    return {index.actions[*std::prev(unreached)].line(), "the handler never gets past this line"};
  }
  visited.insert(number);
  for (const int caller : handler.callers) {
    if (coverage.actions[caller])
      return {index.actions[caller].line(),
              fmt::format("this line never starts {}", describe_handler(context.model, number))};
  }
  for (const int caller : handler.callers) {
    if (!visited.contains(index.actions[caller].handler)) return blame_unreached(context, caller, visited);
  }
  return {handler.source->line, "nothing starts this handler"};
}

}  // namespace

Blame blame_step(const Context& context, int edge, std::span<const int> win, Team team, const plan::Slice& slice) {
  const plan::Model& model = context.model;
  const plan::StateEdge& step = context.graph.edges()[edge];
  const auto matters = [&](int action) {
    return plan::Dependencies::has_handler(slice, model.index.actions[action].handler);
  };
  LinesRun winning;
  for (const int number : win) winning.add(context.graph.edges()[number].trace);
  const LinesRun afterwards = run_after(context.graph, step.to, team);

  for (const auto [victim, culprit] : step.trace.discards) {
    const plan::IndexedHandler& lost = model.index.handlers[model.index.actions[victim].handler];
    const bool loses_something = std::ranges::any_of(lost.actions, [&](int action) {
      return action > victim && !afterwards.actions.contains(action) &&
             std::ranges::count(step.trace.actions, action) == 0;
    });
    if (!matters(victim) || winning.discarded.contains(victim) || !loses_something) continue;
    return {model.index.actions[culprit].line(),
            fmt::format("this line blocks, which discards the handler that waits at line {}",
                        model.index.actions[victim].line())};
  }

  Blame best;
  int best_score = 0;
  const auto consider = [&](int score, int action, std::string_view reason) {
    if (score < best_score) return;
    best_score = score;
    best = {model.index.actions[action].line(), std::string(reason)};
  };
  const std::vector<int>& ran = step.trace.actions;
  for (auto at = ran.begin(); at != ran.end(); ++at) {
    const IndexedScriptAction& action = model.index.actions[*at];
    if (!matters(*at) || model.is_idle(*at)) continue;
    const auto is_undoing = [&](int other) { return undoes(model.index.actions[other], action); };
    const bool lasts = has_lasting_effect(action) && std::none_of(at, ran.end(), is_undoing) &&
                       std::ranges::none_of(afterwards.actions, is_undoing);
    const bool is_tested = !action.is_write() || !model.index.accumulators[action.accumulator].compared.empty() ||
                           model.index.accumulators[action.accumulator].tested_bits != 0;
    if (lasts && is_tested) consider(winning.actions.contains(*at) ? 3 : 5, *at, "nothing undoes this line");
    const auto differs = [&](bool holds) {
      return step.trace.tests.contains({*at, holds}) && !winning.tests.contains({*at, holds});
    };
    if (action.is_test() && winning.actions.contains(*at) && (differs(true) || differs(false))) {
      consider(4, *at, "this test comes out differently in that order");
    }
    consider(has_lasting_effect(action) ? 2 : 1, *at, "");
  }
  return best;
}

Blame blame_no_win(const Context& context, Team team) {
  const plan::ScriptIndex& index = context.model.index;
  const plan::ScriptCoverage& coverage = context.graph.coverage();
  const std::string_view number = team == et::allies ? "1" : "0";
  std::vector<int> setters;
  std::vector<int> enders;
  for (int action = 0; action < std::ssize(index.actions); ++action) {
    const IndexedScriptAction& own = index.actions[action];
    if (own.name() == "wm_endround") enders.push_back(action);
    if (own.name() == "wm_setwinner" && !own.source->words.empty() && own.source->words.front() == number)
      setters.push_back(action);
  }
  if (enders.empty())
    return {setters.empty() ? 0 : index.actions[setters.front()].line(), "the script has no wm_endround"};
  const auto has_run = [&](int action) { return static_cast<bool>(coverage.actions[action]); };
  std::set<int> visited;
  if (!setters.empty() && std::ranges::none_of(setters, has_run))
    return blame_unreached(context, setters.front(), visited);
  const auto ended = std::ranges::find_if(enders, has_run);
  if (ended == enders.end()) return blame_unreached(context, enders.front(), visited);
  return {index.actions[*ended].line(), "this line ends the round without making them the winner"};
}

GateBlame blame_gate(const Context& context, Entity entity) {
  const plan::Model& model = context.model;
  GateBlame blame;
  if (!model.start().alive(entity)) return blame;
  const int block = plan::block_of(model.start(), model.index, entity);
  int unreached = none;
  for (int number = 0; number < std::ssize(model.index.actions); ++number) {
    const IndexedScriptAction& action = model.index.actions[number];
    const plan::IndexedHandler& handler = model.index.handlers[action.handler];
    const bool changes = action.changed_name().empty()
                             ? action.changes_self && handler.block == block
                             : equal_ignoring_case(action.changed_name(), model.start().targetname(entity));
    if (!changes) continue;
    if (!context.graph.coverage().actions[number]) {
      if (unreached == none) unreached = number;
      continue;
    }
    blame.line = action.line();
    blame.changes_in_play = blame.changes_in_play || handler.source->event != et::ScriptEvent::spawn;
  }
  std::set<int> visited;
  if (unreached != none && !blame.changes_in_play) blame.line = blame_unreached(context, unreached, visited).line;
  return blame;
}

}  // namespace gentity::explore
