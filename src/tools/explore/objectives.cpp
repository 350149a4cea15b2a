#include "tools/explore/objectives.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/sorting.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using plan::Deed;
using plan::DeedKind;

/// An objective or a vehicle, and the deeds by which it is done.
struct Task {
  Entity entity;
  std::vector<Deed> deeds;
};

std::vector<Task> tasks_of(const Context& context) {
  const Level& level = context.model.start();
  std::set<Deed> possible;
  for (const plan::StateNode& node : context.graph.nodes()) {
    for (const plan::Option& option : node.options) {
      if (!option.deed.is_detour()) possible.insert(option.deed);
    }
  }
  std::vector<Task> tasks;
  for (const et::Objective& objective : et::objectives(level)) {
    Task task{objective.entity};
    std::ranges::copy_if(possible, std::back_inserter(task.deeds), [&](const Deed& deed) {
      return deed.kind != DeedKind::wait &&
             (deed.kind == DeedKind::deliver ? deed.via : deed.subject) == objective.entity;
    });
    plan::sort_stably(task.deeds, [](const Deed& deed) { return deed.kind != DeedKind::build; });
    if (!task.deeds.empty()) tasks.push_back(std::move(task));
  }
  for (const Deed& deed : possible) {
    if (deed.kind != DeedKind::escort || !level.alive(deed.subject)) continue;
    tasks.push_back({plan::vehicle_of(level, context.model.index, deed.subject), {deed}});
  }
  return tasks;
}

bool does(const Context& context, const TeamWin& win, const Task& task) {
  return std::ranges::any_of(
      win.edges, [&](int edge) { return std::ranges::count(task.deeds, context.graph.edges()[edge].step.deed) > 0; });
}

/// The line of a `wm_set_main_objective` that has run and names the entity for this team; 0 if there is none.
int line_that_makes_main(const Context& context, Entity entity, Team team) {
  const plan::ScriptIndex& index = context.model.index;
  for (int number = 0; number < std::ssize(index.actions); ++number) {
    const std::vector<std::string>& words = index.actions[number].source->words;
    if (index.actions[number].name() != "wm_set_main_objective" || !context.graph.coverage().actions[number] ||
        words.size() < 2)
      continue;
    if (equal_ignoring_case(words[0], context.model.start().targetname(entity)) &&
        leading_int(words[1]) == (team == et::allies ? 1 : 0)) {
      return index.actions[number].line();
    }
  }
  return 0;
}

void report_skipped(Context& context, const TeamWin& win, const Task& task) {
  const plan::Model& model = context.model;
  const auto is_theirs = [&](const Deed& deed) { return deed.team == win.team && deed.kind != DeedKind::touch; };
  const auto deed = std::ranges::find_if(task.deeds, is_theirs);
  if (deed == task.deeds.end() || does(context, win, task)) return;
  // What the team only has to do once the other has acted, such as destroying a barrier, is not skipped.
  const bool is_offered = std::ranges::any_of(win.edges, [&](int edge) {
    return std::ranges::count(context.graph.nodes()[context.graph.edges()[edge].from].options, *deed,
                              &plan::Option::deed) > 0;
  });
  const int line = line_that_makes_main(context, task.entity, win.team);
  const bool feeds_win = model.covers(model.dependencies.slice_without_discards(model.deciding_handlers()), *deed);
  const bool is_repair =
      deed->kind == DeedKind::build && plan::vehicle_of(model.start(), model.index, deed->via) != deed->via;
  if (!is_offered || (line == 0 && !feeds_win) || (is_repair && !feeds_win)) return;
  const std::string message =
      fmt::format("{} can win without {}, although {}", team_title(win.team), name_of(model, task.entity),
                  line != 0 ? "this line makes it their main objective" : "the script ties it to the win");
  context.leads.push_back(
      {context.finding(Severity::warning, "skippable-objective", message, line, task.entity),
       Case{.team = win.team, .path = steps_of(context.graph, win.edges), .by_clock = win.by_clock}});
}

/// Whether the state offers to repair the vehicle.
bool needs_repair(const Context& context, int node, Entity vehicle) {
  const plan::Model& model = context.model;
  return std::ranges::any_of(context.graph.nodes()[node].options, [&](const plan::Option& option) {
    return option.deed.kind == DeedKind::build &&
           plan::vehicle_of(model.start(), model.index, option.deed.via) == vehicle;
  });
}

/// Reports each vehicle that an escort moves while it is broken. One that breaks on its way may roll to the next stop.
void report_skipped_repairs(Context& context, const plan::PathTree& paths) {
  const plan::Model& model = context.model;
  std::map<std::uint32_t, std::pair<Entity, int>> drives;  // By slot: the vehicle, and the best edge.
  for (int number = 0; number < std::ssize(context.graph.edges()); ++number) {
    const plan::StateEdge& edge = context.graph.edges()[number];
    if (edge.trace.driven == 0ms || edge.step.race || !paths.leads_to(edge.from)) continue;
    const Entity vehicle = plan::vehicle_of(model.start(), model.index, edge.step.deed.subject);
    if (!needs_repair(context, edge.from, vehicle) || !needs_repair(context, edge.to, vehicle)) continue;
    const auto* mover = context.level_at(edge.from).find<et::ScriptMover>(vehicle);
    if (mover == nullptr || !mover->dead) continue;
    int& best = drives.try_emplace(vehicle.slot, vehicle, number).first->second.second;
    if (paths.cost_through(number) < paths.cost_through(best)) best = number;
  }
  for (const auto& [slot, drive] : drives) {
    const auto [vehicle, number] = drive;
    const std::vector<int>& actions = context.graph.edges()[number].trace.actions;
    const auto move =
        std::ranges::find_if(actions, [&](int action) { return model.index.actions[action].summary.moves; });
    Lead lead{context.finding(Severity::warning, "skippable-objective",
                              fmt::format("{} drives while it is broken", name_of(model, vehicle)),
                              move != actions.end() ? model.index.actions[*move].line() : 0, vehicle)};
    if (const std::optional<WalkedPath> walked = walkable_path_through(context, paths, number))
      lead.shown_by = Case{.claim = Claim::drove_broken, .path = walked->path, .deed = {.subject = vehicle}};
    context.leads.push_back(std::move(lead));
  }
}

}  // namespace

std::vector<Objective> list_objectives(const Context& context, const WinSearch& search) {
  const plan::Model& model = context.model;
  std::vector<Objective> objectives;
  for (const Task& task : tasks_of(context)) {
    const std::string name = name_of(model, task.entity);
    std::vector<std::string> clauses;
    for (const Deed& deed : task.deeds) {
      std::string clause = describe(model, deed);
      if (const std::size_t at = clause.find(name); at != std::string::npos) clause.replace(at, name.size(), "it");
      if (std::ranges::count(clauses, clause) == 0) clauses.push_back(std::move(clause));
    }
    objectives.push_back({.name = name,
                          .task = joined(clauses, "; "),
                          .entity = map_position_of(model, task.entity),
                          .place = middle_of(model.start(), task.entity),
                          .in_shortest_win = std::ranges::any_of(
                              search.wins, [&](const TeamWin& win) { return does(context, win, task); })});
  }
  return objectives;
}

void report_unreachable_objectives(Context& context) {
  if (context.graph.reach == nullptr) return;
  const plan::PathTree paths(context.graph, context.root);
  std::set<std::pair<Team, std::uint32_t>> reached;
  std::map<Deed, int> best_edges;
  for (int number = 0; number < std::ssize(context.graph.edges()); ++number) {
    const plan::StateEdge& edge = context.graph.edges()[number];
    if (!paths.leads_to(edge.from) || edge.step.race) continue;
    if (edge.on_foot && paths.is_on_foot(edge.from)) reached.emplace(edge.step.deed.team, edge.step.deed.subject.slot);
    const auto [best, is_new] = best_edges.try_emplace(edge.step.deed, number);
    if (paths.cost_through(number) < paths.cost_through(best->second)) best->second = number;
  }
  for (const Lead& lead : context.leads) {
    if (lead.shown_by && lead.shown_by->claim == Claim::no_way)
      reached.emplace(lead.shown_by->deed.team, lead.shown_by->deed.subject.slot);
  }
  for (const Task& task : tasks_of(context)) {
    for (const Deed& deed : task.deeds) {
      // One team's way to a flag is enough, since a map may mean the other never to take it back.
      const bool is_done =
          deed.kind == DeedKind::touch && reached.contains({et::enemy_of(deed.team), deed.subject.slot});
      if (is_done || !reached.emplace(deed.team, deed.subject.slot).second) continue;
      const auto best = best_edges.find(deed);
      const plan::Path path =
          best != best_edges.end() ? steps_of(context.graph, paths.edges_through(best->second)) : plan::Path{{deed}};
      const WalkedPath walked = make_walkable(context, path);
      if (walked.blocked != deed) continue;
      if (deed.kind == DeedKind::touch && deed.team == et::axis &&
          !make_walkable(context, {{{deed.kind, et::allies, deed.subject}}}).blocked)
        continue;
      report_no_way(context, walked, false);
    }
  }
}

void report_skippable_objectives(Context& context, const WinSearch& search, const plan::PathTree& paths) {
  for (const TeamWin& win : search.wins) {
    if (win.team != search.attackers || !win.on_foot) continue;
    for (const Task& task : tasks_of(context)) report_skipped(context, win, task);
  }

  report_skipped_repairs(context, paths);

  std::map<std::uint32_t, int> collisions;  // By the obstacle's slot: the best edge.
  for (int number = 0; number < std::ssize(context.graph.edges()); ++number) {
    const plan::StateEdge& edge = context.graph.edges()[number];
    if (!edge.trace.drove_through || edge.step.race || !paths.leads_to(edge.from)) continue;
    const auto [best, is_new] = collisions.try_emplace(edge.trace.drove_through->second.slot, number);
    if (paths.cost_through(number) < paths.cost_through(best->second)) best->second = number;
  }
  for (const auto& [slot, number] : collisions) {
    const plan::StateEdge& edge = context.graph.edges()[number];
    const auto [vehicle, obstacle] = edge.trace.drove_through.value_or(std::pair<Entity, Entity>());
    const std::optional<WalkedPath> walked = walkable_path_through(context, paths, number);
    const std::string message = fmt::format("{} drives through {} while it stands", name_of(context.model, vehicle),
                                            name_of(context.model, obstacle));
    Lead lead{context.finding(Severity::warning, "skippable-objective", message, 0, obstacle)};
    if (walked)
      lead.shown_by = Case{.claim = Claim::drove_through, .path = walked->path, .deed = {.subject = obstacle}};
    context.leads.push_back(std::move(lead));
  }
}

}  // namespace gentity::explore
