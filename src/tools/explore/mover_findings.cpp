#include "tools/explore/mover_findings.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/queries.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/sorting.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

/// The steps that need no race, best first.
std::vector<int> plain_steps(const Context& context, const plan::PathTree& paths) {
  std::vector<int> edges;
  for (int number = 0; number < std::ssize(context.graph.edges()); ++number) {
    const plan::StateEdge& edge = context.graph.edges()[number];
    if (!paths.leads_to(edge.from) || edge.step.race) continue;
    const std::vector<int> before = paths.edges_to(edge.from);
    if (std::ranges::none_of(before, [&](int other) { return context.graph.edges()[other].step.race.has_value(); }))
      edges.push_back(number);
  }
  plan::sort_stably(edges, [&](int edge) { return paths.cost_through(edge); });
  return edges;
}

void add_line_finding(Context& context, const plan::PathTree& paths, int edge, std::string_view rule,
                      std::string message, int line) {
  const std::optional<WalkedPath> walked = walkable_path_through(context, paths, edge);
  const plan::Path path = walked ? walked->path : steps_of(context.graph, paths.edges_through(edge));
  context.leads.push_back({context.finding(Severity::warning, rule, std::move(message), line),
                           Case{.claim = Claim::line_runs, .path = path}});
}

/// A handler that waits for its move has more to do at the end of it, such as noting that its vehicle has arrived.
void report_interrupted_moves(Context& context, const plan::PathTree& paths, std::span<const int> steps) {
  const plan::ScriptIndex& index = context.model.index;
  std::set<int> culprits;
  for (const int edge : steps) {
    for (const auto [victim, culprit] : context.graph.edges()[edge].trace.discards) {
      const plan::IndexedScriptAction& move = index.actions[victim];
      const bool has_more = index.handlers[move.handler].actions.back() != victim;
      if (!move.summary.moves || !has_more || index.actions[culprit].summary.moves || !culprits.insert(culprit).second)
        continue;
      add_line_finding(context, paths, edge, "interrupted-move",
                       fmt::format("the rest of {} is lost, because {} begins to wait during this move",
                                   describe_handler(context.model, move.handler),
                                   describe_handler(context.model, index.actions[culprit].handler)),
                       move.line());
    }
  }
}

bool sets_state(const plan::IndexedScriptAction& action, std::string_view state) {
  return action.name() == "setstate" && action.source->words.size() > 1 &&
         equal_ignoring_case(action.source->words[1], state);
}

class LostControlReporter {
 public:
  LostControlReporter(Context& context, const plan::PathTree& paths, std::span<const int> steps)
      : context_(context), model_(context.model), paths_(paths), steps_(steps) {}

  void report() {
    std::set<int> judged;
    for (const int edge : steps_) {
      if (context_.graph.nodes()[context_.graph.edges()[edge].to].winner) continue;
      for (const int number : context_.graph.edges()[edge].trace.actions) {
        const plan::IndexedScriptAction& action = model_.index.actions[number];
        if (!sets_state(action, "invisible") || !judged.insert(number).second || is_ever_shown(action.changed_name()))
          continue;
        judge(edge, action);
      }
    }
  }

 private:
  [[nodiscard]] bool is_ever_shown(std::string_view name) const {
    return std::ranges::any_of(model_.index.actions, [&](const plan::IndexedScriptAction& action) {
      return sets_state(action, "default") && equal_ignoring_case(action.changed_name(), name) &&
             model_.index.handlers[action.handler].source->event != et::ScriptEvent::spawn;
    });
  }

  /// The entities that a deed on the control has been seen to move, and its targets that are doors.
  [[nodiscard]] std::vector<Entity> worked_by(Entity control) const {
    const Level& start = model_.start();
    std::vector<Entity> movers =
        start.target(control).empty() ? std::vector<Entity>() : start.named(start.target(control));
    std::erase_if(movers, [&](Entity target) { return !start.classname(target).starts_with("func_door"); });
    for (const int number : steps_) {
      const plan::StateEdge& edge = context_.graph.edges()[number];
      if (edge.step.deed.subject != control) continue;
      for (const int action : edge.trace.actions) {
        const plan::IndexedScriptAction& own = model_.index.actions[action];
        if (!own.summary.moves || model_.is_idle(action)) continue;
        std::ranges::copy(model_.dependencies.owners_of(model_.index.handlers[own.handler].block),
                          std::back_inserter(movers));
      }
    }
    return movers;
  }

  [[nodiscard]] bool is_offered(int node, Entity control) const {
    return std::ranges::any_of(context_.graph.nodes()[node].options, [&](const plan::Option& option) {
      const plan::DeedKind kind = option.deed.kind;
      return option.deed.subject == control && (kind == plan::DeedKind::touch || kind == plan::DeedKind::activate);
    });
  }

  /// A map that is done with a gate moves it out of the way, or removes it, as it hides the gate's lever.
  [[nodiscard]] bool is_left_as_it_was(const plan::StateEdge& edge, Entity mover) const {
    const int block = plan::block_of(model_.start(), model_.index, mover);
    const auto is_its_own = [&](int handler) { return model_.index.handlers[handler].block == block; };
    if (std::ranges::any_of(edge.trace.handlers, is_its_own)) return false;
    const std::uint64_t before = model_.key_of(context_.level_at(edge.from), mover);
    const Level& level = context_.level_at(edge.to);
    return level.alive(mover) && et::is_in_play(level, mover) && model_.key_of(level, mover) == before;
  }

  void judge(int number, const plan::IndexedScriptAction& hiding) {
    const plan::StateEdge& edge = context_.graph.edges()[number];
    for (const Entity control : model_.start().named(hiding.changed_name())) {
      if (control == edge.step.deed.subject || !is_offered(edge.from, control) || is_offered(edge.to, control))
        continue;
      const std::vector<Entity> movers = worked_by(control);
      if (movers.empty() || !std::ranges::all_of(movers, [&](Entity each) { return is_left_as_it_was(edge, each); }))
        continue;
      return add_line_finding(context_, paths_, number, "lost-control",
                              fmt::format("{}, which works {}, is hidden for good when {}", name_of(model_, control),
                                          name_of(model_, movers.front()), describe(model_, edge.step)),
                              hiding.line());
    }
  }

  Context& context_;
  const plan::Model& model_;
  const plan::PathTree& paths_;
  std::span<const int> steps_;
};

}  // namespace

void report_mover_faults(Context& context, const plan::PathTree& paths) {
  const std::vector<int> steps = plain_steps(context, paths);
  report_interrupted_moves(context, paths, steps);
  LostControlReporter(context, paths, steps).report();
}

}  // namespace gentity::explore
