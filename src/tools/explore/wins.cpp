#include "tools/explore/wins.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/round.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "nav/no_route.hpp"
#include "tools/explore/blame.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::none;
using Status = plan::Plan::Status;

constexpr std::size_t most_states_without_a_win = 2000;
constexpr plan::Deed clock_deed{.kind = plan::DeedKind::clock, .subject = world_entity};

plan::Plan find_win(Context& context, Team team, bool on_foot) {
  return context.planner.find(
      {.start = context.root,
       .team = team,
       .slice = context.model.win_slice(),
       .is_goal = [&](const plan::StateEdge& edge) { return context.graph.nodes()[edge.to].winner == team; },
       .on_foot = on_foot});
}

std::optional<Team> winner_by_clock(Context& context, int node) {
  const int edge = context.graph.edge_for(node, clock_deed);
  return edge != none ? context.graph.nodes()[context.graph.edges()[edge].to].winner
                      : context.graph.nodes()[node].winner;
}

/// The path on which the most handlers that matter to the win run.
std::vector<int> furthest_path(const Context& context, const plan::Region& region) {
  const plan::PathTree paths(context.graph, context.root);
  std::vector<int> best;
  std::size_t most = 0;
  for (const int node : region.nodes) {
    const std::vector<int> edges = paths.edges_to(node);
    std::set<int> handlers;
    for (const int edge : edges) {
      const plan::StateEdge& own = context.graph.edges()[edge];
      for (const int handler : own.step.deed.is_detour() ? std::vector<int>() : own.trace.handlers) {
        if (plan::Dependencies::has_handler(context.model.win_slice(), handler)) handlers.insert(handler);
      }
    }
    if (handlers.size() <= most ||
        !std::ranges::all_of(edges, [&](int edge) { return !context.graph.edges()[edge].step.race; }))
      continue;
    most = handlers.size();
    best = edges;
  }
  return best;
}

/// Adds a win that needs the time limit, if the attackers' deeds can make them the winner without ending the round.
bool find_win_by_clock(Context& context, WinSearch& search, const plan::Region& region) {
  if (context.model.time_limit() == 0ms) return false;
  const auto leads =
      std::ranges::find_if(region.nodes, [&](int node) { return winner_by_clock(context, node) == search.attackers; });
  if (leads == region.nodes.end()) return false;
  const plan::Plan plan =
      *leads == context.root
          ? plan::Plan{Status::found}
          : context.planner.find({.start = context.root,
                                  .team = search.attackers,
                                  .slice = context.model.win_slice(),
                                  .is_goal = [&](const plan::StateEdge& edge) {
                                    return et::round_of(context.level_at(edge.to)).winner == search.attackers;
                                  }});
  const bool on_foot = plan.status == Status::found;
  search.wins.push_back({search.attackers,
                         on_foot ? plan.edges : plan::PathTree(context.graph, context.root).edges_to(*leads), on_foot,
                         true});
  return true;
}

void report_no_win(Context& context, WinSearch& search) {
  const plan::Model& model = context.model;
  const Team team = search.attackers;
  const plan::Region region =
      explore_slice(context.graph, context.root, model.win_slice(), most_states_without_a_win, team);
  const Blame blame = blame_no_win(context, team);
  const std::string reason = blame.reason.empty() ? "" : ": " + blame.reason;
  const auto report = [&](Severity severity, const std::string& message) -> Lead& {
    return context.leads.emplace_back(Lead{context.finding(severity, "cannot-win", message + reason, blame.line)});
  };
  if (search.is_exhausted && find_win_by_clock(context, search, region)) {
    report(Severity::warning,
           fmt::format("no deed of {} ends the round, so they win only at the time limit", team_title(team)));
    return;
  }
  const bool has_mods = !context.options.level.mods.empty() || !context.options.level.lua_mods.empty();
  if (has_mods) context.leave_out("What the mods' hooks and commands can do was not tried.");
  if (!search.is_exhausted || has_mods || !model.gaps_in(model.win_slice()).empty()) {
    context.leads.push_back({context.finding(
        Severity::warning, "no-win-found",
        fmt::format("no win was found for {}, but the search was not complete", team_title(team)), 0)});
    return;
  }
  if (et::objectives(model.start()).empty() && model.scripted_deeds().empty()) {
    report(Severity::warning, fmt::format("{} cannot win, and the map has no objective", team_title(team)));
    return;
  }
  Lead& lead = report(Severity::error, fmt::format("{} cannot win, whatever they do", team_title(team)));
  const std::size_t number = context.leads.size() - 1;
  lead.needs_proof = true;
  const plan::Path path = make_walkable(context, steps_of(context.graph, furthest_path(context, region))).path;
  context.leads[number].shown_by = Case{.claim = Claim::dead_end, .team = team, .path = path};
}

/// Whether a deed that the gate's opening depends on lies behind that same gate, as a key behind its own door does.
bool locks_in_its_key(const Context& context, const Level& level, Entity gate, Team team) {
  const plan::Slice slice = context.model.dependencies.slice(gate);
  return std::ranges::any_of(context.model.possible_deeds(level), [&](const plan::Deed& deed) {
    return deed.team == team && !deed.is_detour() && context.model.covers(slice, deed) &&
           std::ranges::count(context.graph.reach->obstacles(level, deed), gate, &nav::Obstacle::entity) > 0;
  });
}

}  // namespace

WinSearch search_wins(Context& context) {
  WinSearch search{.clock_winner = winner_by_clock(context, context.root)};
  const et::RoundState round = et::round_of(context.level_at(context.root));
  const Team standing = round.winner.value_or(et::axis);
  const Team presumed = et::enemy_of(round.defender.value_or(standing == Team::free ? et::axis : standing));
  search.attackers = presumed;
  for (const Team team : {presumed, et::enemy_of(presumed)}) {
    const plan::Plan through_walls = find_win(context, team, false);
    if (through_walls.status == Status::unknown) {
      context.leave_out(fmt::format("The search for a win of {} was cut short.", team_title(team)));
    }
    if (team == presumed) search.is_exhausted = through_walls.status == Status::impossible;
    if (through_walls.status != Status::found) continue;
    const plan::Plan walked = context.graph.reach != nullptr ? find_win(context, team, true) : plan::Plan{};
    const bool on_foot = walked.status == Status::found;
    TeamWin& win = search.wins.emplace_back(TeamWin{team, on_foot ? walked.edges : through_walls.edges, on_foot});
    win.gates = walked.gates;
    win.is_by_waiting = std::ranges::all_of(
        win.edges, [&](int edge) { return context.graph.edges()[edge].step.deed.team == Team::free; });
  }
  // A map that names the wrong defenders is still won by the team that the clock is against.
  if (search.wins.size() == 1 && !search.wins.front().is_by_waiting &&
      search.clock_winner != search.wins.front().team) {
    search.attackers = search.wins.front().team;
  }
  return search;
}

void report_no_way(Context& context, const WalkedPath& walked, bool blocks_win) {
  if (!walked.blocked || context.graph.reach == nullptr) return;
  const plan::Deed& deed = *walked.blocked;
  if (walked.failure.status != Status::impossible) {
    return context.leave_out(
        fmt::format("The search for a way to {} was cut short.", name_of(context.model, deed.subject)));
  }
  const Level& level = context.level_at(walked.end);
  std::vector<nav::Obstacle> obstacles = context.graph.reach->obstacles(level, deed);
  const auto is_opened = [&](const nav::Obstacle& obstacle) {
    return walked.failure.opened.contains(obstacle.entity.slot);
  };
  if (!std::ranges::all_of(obstacles, is_opened)) std::erase_if(obstacles, is_opened);
  std::vector<std::string> causes;
  int line = 0;
  bool has_fixed_gate = false;
  for (const nav::Obstacle& obstacle : obstacles) {
    causes.push_back(without_colours(describe(level, obstacle)));
    const GateBlame blame = blame_gate(context, obstacle.entity);
    if (line == 0) line = blame.line;
    has_fixed_gate = has_fixed_gate || !blame.changes_in_play ||
                     (!is_opened(obstacle) && locks_in_its_key(context, level, obstacle.entity, deed.team));
  }
  const std::string message = fmt::format(
      "{} have no way on foot to {}{}: {}", team_title(deed.team), name_of(context.model, deed.subject),
      blocks_win ? ", without which they do not win" : "",
      causes.empty() ? std::string(nav::no_route_cause) : joined(causes, ", and ") + ", and no deed opens the way");
  // Unless a gate that never changes is to blame, the navigation graph may have missed a jump or a narrow gap.
  const Severity severity = blocks_win && has_fixed_gate ? Severity::error : Severity::warning;
  context.leads.push_back({context.finding(severity, "unreachable-objective", message, line, deed.subject),
                           Case{.claim = Claim::no_way, .team = deed.team, .path = walked.path, .deed = deed}, true});
}

void report_missing_win(Context& context, WinSearch& search) {
  if (std::ranges::count(search.wins, search.attackers, &TeamWin::team) == 0) return report_no_win(context, search);
  for (TeamWin& win : search.wins) {
    if (win.team == search.attackers && search.clock_winner == win.team && context.model.time_limit() > 0ms) {
      context.leads.push_back(
          {context.finding(Severity::warning, "skippable-objective",
                           fmt::format("{} win at the time limit even if they do nothing", team_title(win.team)), 0)});
    }
    if (win.on_foot || context.graph.reach == nullptr) continue;
    const WalkedPath walked = make_walkable(context, steps_of(context.graph, win.edges), win.team);
    report_no_way(context, walked, true);
    if (walked.blocked) continue;
    if (context.graph.nodes()[walked.end].winner != win.team) {
      context.leads.push_back({context.finding(
          Severity::warning, "unreachable-objective",
          fmt::format("no win on foot was found for {}: opening the ways spoils the win", team_title(win.team)), 0)});
      continue;
    }
    win.on_foot = true;
    win.edges.clear();
    for (int node = context.root; const plan::Step& step : walked.path) {
      node = context.graph.edges()[win.edges.emplace_back(context.graph.edge_for(node, step.deed))].to;
    }
  }
}

}  // namespace gentity::explore
