#include "tools/explore/dead_ends.hpp"

#include <fmt/core.h>

#include <utility>

#include "gentity/et/team.hpp"
#include "plan/search/sorting.hpp"
#include "tools/explore/blame.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::none;
using plan::Verdict;

constexpr std::size_t most_dead_ends = 8;
constexpr std::size_t most_steps_blamed = 400;
constexpr std::size_t most_states_of_a_detour = 400;

bool is_by_deeds(const TeamWin& win) { return !win.by_clock && !win.is_by_waiting; }

/// Whether the step ends the round in a way that the map means it to.
bool is_fair_defeat(const Context& context, const WinSearch& search, const plan::StateEdge& edge) {
  const std::optional<Team> winner = context.graph.nodes()[edge.to].winner;
  return edge.step.deed.kind == plan::DeedKind::clock ||
         (winner && std::ranges::count(search.wins, *winner, &TeamWin::team) > 0);
}

/// Those deeds of a win that can still be done from a node, in order.
plan::Path vain_attempts(Context& context, int node, std::span<const int> win) {
  plan::Path attempts;
  for (const int number : win) {
    const plan::Deed deed = context.graph.edges()[number].step.deed;
    const int edge = context.graph.edge_for(node, deed);
    if (edge == none || (!attempts.empty() && attempts.back().deed == deed && context.graph.edges()[edge].to == node))
      continue;
    attempts.push_back({deed});
    node = context.graph.edges()[edge].to;
  }
  return attempts;
}

void report_for_team(Context& context, const WinSearch& search, Team team, std::vector<int> edges) {
  plan::StateGraph& graph = context.graph;
  plan::Verdicts verdicts(graph, team, context.model.win_slice(), false);
  std::vector<int> nodes{context.root};
  std::erase_if(edges, [&](int edge) { return is_fair_defeat(context, search, graph.edges()[edge]); });
  for (const int edge : edges) nodes.push_back(graph.edges()[edge].to);
  verdicts.decide(nodes);
  if (std::ranges::any_of(nodes, [&](int node) { return verdicts.of(node) == Verdict::unknown; })) {
    context.leave_out(fmt::format("For some states it is not known whether {} can still win.", team_title(team)));
  }
  std::erase_if(edges, [&](int number) {
    const plan::StateEdge& edge = graph.edges()[number];
    if (verdicts.of(edge.from) != Verdict::alive || verdicts.of(edge.to) != Verdict::dead) return true;
    // A race adds nothing if its first deed loses by itself.
    const int plain = edge.step.race ? graph.edge_for(edge.from, edge.step.deed) : none;
    return plain != none && verdicts.of(graph.edges()[plain].to) == Verdict::dead;
  });
  const plan::PathTree paths(graph, context.root);
  plan::sort_stably(edges, [&](int edge) { return paths.cost_through(edge); });
  edges.resize(std::min(edges.size(), most_steps_blamed));

  const bool is_certain = context.model.gaps_in(context.model.win_slice()).empty();
  const bool is_contested = std::ranges::count_if(search.wins, is_by_deeds) > 1;
  std::set<int> blamed;
  std::set<plan::Deed> last_deeds;
  std::size_t count = 0;
  for (const int number : edges) {
    const plan::StateEdge& edge = graph.edges()[number];
    const std::vector<int> win = verdicts.win_from(edge.from);
    const Blame blame = blame_step(context, number, win, team, context.model.win_slice());
    const plan::Deed& last = edge.step.race ? edge.step.race->deed : edge.step.deed;
    const bool is_new_deed = last_deeds.insert(last).second;
    if ((blame.line != 0 && !blamed.insert(blame.line).second) || (!is_new_deed && (edge.step.race || blame.line == 0)))
      continue;
    if (++count > most_dead_ends) return context.leave_out("There are more dead ends than are listed.");

    std::optional<WalkedPath> walked = walkable_path_through(context, paths, number);
    if (walked) verdicts.decide({&walked->end, 1});
    const bool is_on_foot = walked && verdicts.of(walked->end) == Verdict::dead;
    const std::string message = fmt::format(
        "{} {} after {}{}{}", team_title(team), is_certain ? "can no longer win" : "may no longer be able to win",
        describe(context.model, edge.step), blame.reason.empty() ? "" : ": " + blame.reason,
        is_on_foot ? "" : "; no way on foot is known for that order");
    const Severity severity = !is_on_foot                   ? Severity::note
                              : is_certain && !is_contested ? Severity::error
                                                            : Severity::warning;
    const Case shown{.claim = Claim::dead_end,
                     .team = team,
                     .path = is_on_foot ? walked->path : steps_of(graph, paths.edges_through(number)),
                     .attempts = vain_attempts(context, is_on_foot ? walked->end : edge.to, win)};
    context.leads.push_back({context.finding(severity, "dead-end", message, blame.line, last.subject), shown, true});
  }
}

/// Whether a gate that the known win opens is in the way of one of its deeds, and the failed search never opened it.
bool has_jammed_gate(const Context& context, const TeamWin& win, int node, const plan::Plan& failure) {
  const Level& level = context.level_at(node);
  return std::ranges::any_of(win.edges, [&](int edge) {
    const plan::Deed& deed = context.graph.edges()[edge].step.deed;
    return std::ranges::any_of(context.graph.reach->obstacles(level, deed), [&](const nav::Obstacle& obstacle) {
      return std::ranges::count(win.gates, obstacle.entity) > 0 && !failure.opened.contains(obstacle.entity.slot);
    });
  });
}

/// Reports the steps after which the script would still allow a win, but a gate can no longer be opened: a vehicle that
/// should break it is stuck, say, or its lever is jammed.
void report_jammed_gates(Context& context, const WinSearch& search, const TeamWin& win, const plan::Slice& slice,
                         std::vector<int> edges) {
  plan::StateGraph& graph = context.graph;
  const plan::PathTree paths(graph, context.root);
  std::erase_if(edges, [&](int number) {
    const plan::StateEdge& edge = graph.edges()[number];
    return !edge.on_foot || !paths.is_on_foot(edge.from) || is_fair_defeat(context, search, edge);
  });
  plan::sort_stably(edges, [&](int edge) { return paths.cost_through(edge); });
  std::vector<int> nodes{context.root};
  for (const int edge : edges) nodes.push_back(graph.edges()[edge].to);
  plan::Verdicts verdicts(graph, win.team, slice, true);
  verdicts.decide(nodes);
  const std::string doubt =
      fmt::format("For some states it is not known whether {} still have a way on foot.", team_title(win.team));
  if (std::ranges::any_of(nodes, [&](int node) { return verdicts.of(node) == Verdict::unknown; }))
    context.leave_out(doubt);

  std::set<int> blamed;
  std::set<std::pair<plan::Deed, bool>> reported;  // The last deed, and whether it raced.
  std::set<int> searched;
  for (const int number : edges) {
    const plan::StateEdge& edge = graph.edges()[number];
    const plan::Deed& last = edge.step.race ? edge.step.race->deed : edge.step.deed;
    if (verdicts.of(edge.from) != Verdict::alive || verdicts.of(edge.to) != Verdict::dead) continue;
    const int plain = edge.step.race ? graph.edge_for(edge.from, edge.step.deed) : none;
    if ((plain != none && verdicts.of(graph.edges()[plain].to) == Verdict::dead) ||
        reported.contains({last, edge.step.race.has_value()}))
      continue;
    const std::vector<int> lost_win = verdicts.win_from(edge.from);
    const Blame blame = blame_step(context, number, lost_win, win.team, slice);
    if (blamed.contains(blame.line) || !searched.insert(edge.to).second) continue;
    if (reported.size() == most_dead_ends) return context.leave_out("There are more dead ends than are listed.");

    // Another gate may open another way, and a state that is lost whatever the walls is reported as such.
    const auto wins = [&](const plan::StateEdge& next) {
      return graph.nodes()[next.to].winner == win.team || verdicts.of(next.to) == Verdict::alive;
    };
    plan::PlanRequest request{.start = edge.to,
                              .team = win.team,
                              .slice = context.model.win_slice(),
                              .is_goal = wins,
                              .most_nodes = most_states_of_a_detour};
    const plan::Plan on_foot = context.planner.find(request);
    if (on_foot.status == plan::Plan::Status::unknown) context.leave_out(doubt);
    if (on_foot.status != plan::Plan::Status::impossible) continue;
    reported.emplace(last, edge.step.race.has_value());
    if (blame.line != 0) blamed.insert(blame.line);
    request.on_foot = false;
    if (context.planner.find(request).status != plan::Plan::Status::found) continue;

    const bool is_certain = context.model.gaps_in(slice).empty() && has_jammed_gate(context, win, edge.to, on_foot);
    const std::string message =
        fmt::format("{} have no way on foot to a win after {}{}", team_title(win.team),
                    describe(context.model, edge.step), blame.reason.empty() ? "" : ": " + blame.reason);
    const Case shown{.claim = Claim::no_way_to_win,
                     .team = win.team,
                     .path = steps_of(graph, paths.edges_through(number)),
                     .attempts = vain_attempts(context, edge.to, lost_win)};
    context.leads.push_back({context.finding(is_certain ? Severity::error : Severity::warning, "dead-end", message,
                                             blame.line, last.subject),
                             shown, true});
  }
}

class OnFootJudge {
 public:
  OnFootJudge(Context& context, const TeamWin& win) : context_(context), graph_(context.graph), win_(win) {
    for (const int edge : win.edges) alive_.insert(graph_.edges()[edge].from);
    for (const Lead& lead : context.leads) {
      if (lead.shown_by && lead.shown_by->claim == Claim::no_way_to_win && !lead.shown_by->path.back().race) {
        reported_.insert(lead.shown_by->path.back().deed);
      }
    }
  }

  /// Searches for a win on foot from the end of a step that starts in a state that has one, and reports if there is
  /// none.
  void judge(int number, const plan::PathTree& paths) {
    const plan::StateEdge& edge = graph_.edges()[number];
    if (!edge.on_foot || !alive_.contains(edge.from) || graph_.nodes()[edge.to].winner || has_win(edge.to)) return;
    const auto wins = [&](const plan::StateEdge& next) {
      return graph_.nodes()[next.to].winner == win_.team || alive_.contains(next.to);
    };
    plan::PlanRequest request{.start = edge.to,
                              .team = win_.team,
                              .slice = context_.model.win_slice(),
                              .is_goal = wins,
                              .most_nodes = most_states_of_a_detour};
    const plan::Plan plan = context_.planner.find(request);
    for (const int step : plan.edges) alive_.insert(graph_.edges()[step].from);
    if (plan.status == plan::Plan::Status::found) return;
    lost_.insert(edge.to);
    if (plan.status == plan::Plan::Status::unknown) {
      return context_.leave_out(
          fmt::format("For some states it is not known whether {} still have a way on foot.", team_title(win_.team)));
    }
    // A state that is lost whatever the walls has been reported as such.
    request.on_foot = false;
    if (context_.planner.find(request).status != plan::Plan::Status::found || !reported_.insert(edge.step.deed).second)
      return;
    int line = 0;
    for (const int action : edge.trace.actions) {
      const plan::IndexedScriptAction& own = context_.model.index.actions[action];
      if (!own.changed_name().empty() || own.changes_self || (own.is_write() && line == 0)) line = own.line();
    }
    const std::string message = fmt::format("{} have no way on foot to a win after {}", team_title(win_.team),
                                            describe(context_.model, edge.step));
    context_.leads.push_back(
        {context_.finding(Severity::warning, "dead-end", message, line, edge.step.deed.subject),
         Case{
             .claim = Claim::no_way_to_win, .team = win_.team, .path = steps_of(graph_, paths.edges_through(number))}});
  }

 private:
  /// Whether the node has been judged, or the deeds of the known win that can be done still win from it on foot.
  bool has_win(int start) {
    if (alive_.contains(start) || lost_.contains(start)) return true;
    std::vector<int> passed;
    int node = start;
    for (const int known : win_.edges) {
      const plan::Deed deed = graph_.edges()[known].step.deed;
      const std::vector<plan::Option>& options = graph_.nodes()[node].options;
      if (std::ranges::count(options, deed, &plan::Option::deed) == 0 || !context_.has_way(node, deed)) continue;
      const int edge = graph_.edge_for(node, deed);
      if (edge == none) return false;
      passed.push_back(std::exchange(node, graph_.edges()[edge].to));
      if (graph_.nodes()[node].winner != win_.team && !alive_.contains(node)) continue;
      alive_.insert(passed.begin(), passed.end());
      return true;
    }
    return false;
  }

  Context& context_;
  plan::StateGraph& graph_;
  const TeamWin& win_;
  std::unordered_set<int> alive_;
  std::unordered_set<int> lost_;
  std::set<plan::Deed> reported_;
};

}  // namespace

void report_dead_ends(Context& context, const WinSearch& search, const plan::Slice& slice, std::span<const int> edges) {
  const plan::Model& model = context.model;
  const bool needs_gate_deeds = std::ranges::any_of(model.deeds(), [&](const plan::Deed& deed) {
    return model.covers(slice, deed) && !model.covers(model.win_slice(), deed);
  });
  for (const TeamWin& win : search.wins) {
    if (!is_by_deeds(win)) continue;
    if (needs_gate_deeds && win.on_foot) report_jammed_gates(context, search, win, slice, {edges.begin(), edges.end()});
    report_for_team(context, search, win.team, {edges.begin(), edges.end()});
  }
}

void report_dead_ends_on_foot(Context& context, const WinSearch& search, const plan::Region& main) {
  plan::StateGraph& graph = context.graph;
  for (const TeamWin& win : search.wins) {
    if (!win.on_foot || !is_by_deeds(win) || graph.reach == nullptr) continue;
    // The other team's deeds outside the main search may close a way: a barricade, a lever, a bridge that they destroy.
    std::vector<int> edges = main.edges;
    std::set<plan::Deed> tried;
    for (const int known : win.edges) {
      const int node = graph.edges()[known].from;
      const std::uint64_t gates = graph.reach->gates_key(context.level_at(node), win.team);
      for (const plan::Option& option : graph.nodes()[node].options) {
        const plan::Deed deed = option.deed;
        const bool is_scripted = std::ranges::count(context.model.scripted_deeds(), deed) > 0;
        if (deed.team != et::enemy_of(win.team) || deed.is_detour() ||
            (!is_scripted && deed.kind != plan::DeedKind::build))
          continue;
        if (!tried.insert(deed).second) continue;
        const int edge = graph.edge_for(node, deed);
        if (edge != none && graph.reach->gates_key(context.level_at(graph.edges()[edge].to), win.team) != gates)
          edges.push_back(edge);
      }
    }
    const plan::PathTree paths(graph, context.root);
    plan::sort_stably(edges, [&](int edge) { return paths.cost_through(edge); });
    OnFootJudge judge(context, win);
    for (const int edge : edges) {
      if (paths.is_on_foot(graph.edges()[edge].from)) judge.judge(edge, paths);
    }
  }
}

}  // namespace gentity::explore
