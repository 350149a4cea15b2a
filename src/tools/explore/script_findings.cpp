#include "tools/explore/script_findings.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "plan/search/sorting.hpp"
#include "tools/check/check.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using et::AccumOperation;
using plan::Dependencies;
using plan::none;

constexpr std::size_t most_states_of_a_side_search = 1500;
constexpr std::size_t most_script_faults = 20;

/// The slice of a handler and of the entities that it triggers or changes, whose absence would be a fault.
plan::Slice slice_with_names(const plan::Model& model, int handler) {
  std::vector<Entity> named;
  for (const int number : model.index.handlers[handler].actions) {
    const plan::IndexedScriptAction& action = model.index.actions[number];
    if (!action.changed_name().empty())
      std::ranges::copy(model.start().named(action.changed_name()), std::back_inserter(named));
    for (const et::NameReference& reference : action.summary.references) {
      const auto block =
          reference.kind == et::ReferenceKind::script ? model.index.script.find_block(reference.name) : std::nullopt;
      if (block) std::ranges::copy(model.dependencies.owners_of(static_cast<int>(*block)), std::back_inserter(named));
    }
  }
  return model.dependencies.slice({&handler, 1}, named);
}

/// What a test asks for that the accumulator never is, such as "3" or "above 5"; empty if it is that at some time.
std::string missing_value(const et::AccumulatorUse& test, const std::set<std::int32_t>& values) {
  const auto is_ever = [&](const auto& condition) { return std::ranges::any_of(values, condition); };
  const int operand = test.operand;
  switch (test.operation.value_or(AccumOperation::set)) {
    case AccumOperation::abort_if_bitset:
    case AccumOperation::abort_if_not_bitset:
      return is_ever([&](int value) { return (value & et::bit_of(operand)) != 0; })
                 ? ""
                 : fmt::format("has bit {} set", operand);
    case AccumOperation::abort_if_less_than:
      return is_ever([&](int value) { return value >= operand; }) ? "" : fmt::format("reaches {}", operand);
    case AccumOperation::abort_if_greater_than:
      return is_ever([&](int value) { return value > operand; }) ? "" : fmt::format("exceeds {}", operand);
    default: return values.contains(operand) ? "" : fmt::format("is {}", operand);
  }
}

class UnreachedReporter {
 public:
  UnreachedReporter(Context& context, std::span<const SideSearch> searches)
      : context_(context),
        index_(context.model.index),
        coverage_(context.graph.coverage()),
        is_certain_(index_.handlers.size()),
        is_explained_(index_.handlers.size()) {
    const std::vector<bool> in_use = handlers_in_use(context);
    for (int handler = 0; handler < std::ssize(index_.handlers); ++handler) {
      const bool is_searched = std::ranges::any_of(searches, [&](const SideSearch& search) {
        return search.region.is_complete && Dependencies::has_handler(search.slice, handler);
      });
      is_certain_[handler] = in_use[handler] && is_searched;
    }
  }

  void report() {
    report_tests();
    for (int handler = 0; handler < std::ssize(index_.handlers); ++handler) {
      if (coverage_.handlers[handler] && is_certain_[handler]) report_stop(handler);
    }
    // Handlers that only unreached ones call come last, so that a chain is reported once, at its start.
    for (const bool takes_called : {false, true}) {
      for (int handler = 0; handler < std::ssize(index_.handlers); ++handler) {
        const std::vector<int>& callers = index_.handlers[handler].callers;
        const bool is_start = callers.empty() || std::ranges::any_of(callers, [&](int caller) {
                                return static_cast<bool>(coverage_.actions[caller]);
                              });
        if (is_start || takes_called) report_handler(handler);
      }
    }
  }

 private:
  [[nodiscard]] bool has_no_gaps(int handler) const {
    return context_.model.gaps_in(context_.model.dependencies.slice({&handler, 1})).empty();
  }

  /// Marks the unreached handlers that these actions lead to, and returns how many there are.
  int explain_callees(std::span<const int> actions) {
    int count = 0;
    std::vector<int> open(actions.begin(), actions.end());
    while (!open.empty()) {
      const int action = open.back();
      open.pop_back();
      for (const int callee : index_.actions[action].callees) {
        if (coverage_.handlers[callee] || is_explained_[callee]) continue;
        is_explained_[callee] = true;
        ++count;
        std::ranges::copy(index_.handlers[callee].actions, std::back_inserter(open));
      }
    }
    return count;
  }

  static std::string with_followers(std::string message, int count) {
    if (count == 0) return message;
    return message + (count == 1 ? ", nor the handler that it leads to" : ", nor the handlers that it leads to");
  }

  void report_tests() {
    std::set<std::pair<int, bool>> reported;  // The accumulator, and whether the test triggers.
    for (int number = 0; number < std::ssize(index_.actions); ++number) {
      const plan::IndexedScriptAction& action = index_.actions[number];
      if (!action.is_test() || !coverage_.actions[number] || !is_certain_[action.handler]) continue;
      const plan::IndexedAccumulator& accumulator = index_.accumulators[action.accumulator];
      const std::string missing = missing_value(*action.summary.accumulator, coverage_.values[action.accumulator]);
      if (missing.empty() || !accumulator.is_predictable || !has_no_gaps(action.handler)) continue;
      failed_tests_.insert(number);
      explain_callees({&number, 1});
      // A vehicle that sticks leaves every later row of its table of stops untested.
      if (action.summary.conditional && !reported.emplace(action.accumulator, true).second &&
          failed_tests_.contains(number - 1)) {
        continue;
      }
      context_.leads.push_back({context_.finding(
          Severity::warning, "accumulator-value",
          fmt::format("{} {} never {}, whatever the players do, so this test always comes out the same", action.name(),
                      accumulator.index, missing),
          action.line())});
    }
  }

  /// Reports the line at which a handler that runs always stops short.
  void report_stop(int handler) {
    const std::vector<int>& actions = index_.handlers[handler].actions;
    const auto unreached = std::ranges::find_if(actions, [&](int action) { return !coverage_.actions[action]; });
    if (unreached == actions.begin() || unreached == actions.end()) return;
    const int last = *std::prev(unreached);
    const int followers = explain_callees({unreached, actions.end()});
    // The search does not wait for the end of a loop that runs by itself.
    if (failed_tests_.contains(last) || context_.model.is_idle(*unreached) || !has_no_gaps(handler)) return;
    const plan::IndexedScriptAction& stop = index_.actions[last];
    const std::string_view cause = stop.is_test() && stop.callees.empty() && !stop.polls
                                       ? "this test always ends the handler"
                                   : stop.can_wait ? "the handler never gets past this wait"
                                                   : "the handler always ends here";
    context_.leads.push_back({context_.finding(
        stop.summary.blocking == et::Blocking::ends ? Severity::note : Severity::warning, "unreached-action",
        with_followers(fmt::format("{}, so no deed reaches line {}", cause, index_.actions[*unreached].line()),
                       followers),
        stop.line())});
  }

  void report_handler(int number) {
    const plan::IndexedHandler& handler = index_.handlers[number];
    if (coverage_.handlers[number] || is_explained_[number] || !is_certain_[number] || handler.actions.empty()) return;
    is_explained_[number] = true;
    const int followers = explain_callees(handler.actions);
    if (!has_no_gaps(number)) return;
    const bool is_gone = std::ranges::none_of(context_.model.dependencies.owners_of(handler.block),
                                              [&](Entity owner) { return context_.model.start().alive(owner); });
    std::string message = with_followers("no deed reaches " + describe_handler(context_.model, number), followers);
    if (is_gone) message += "; its entity is gone within the first second";
    context_.leads.push_back({context_.finding(is_gone ? Severity::note : Severity::warning, "unreached-handler",
                                               message, handler.source->line)});
  }

  Context& context_;
  const plan::ScriptIndex& index_;
  const plan::ScriptCoverage& coverage_;
  std::vector<bool> is_certain_;  ///< By handler: every order of the deeds that can affect it has been tried.
  std::vector<bool> is_explained_;
  std::set<int> failed_tests_;
};

}  // namespace

std::vector<SideSearch> search_towards_handlers(Context& context) {
  const plan::Model& model = context.model;
  std::map<std::vector<std::uint32_t>, plan::Slice> by_subjects;
  const auto add = [&](const plan::Slice& slice) {
    std::set<std::uint32_t> subjects;
    for (const plan::Deed& deed : model.deeds()) {
      if (model.covers(slice, deed)) subjects.insert(deed.subject.slot);
    }
    plan::merge_slices(by_subjects[{subjects.begin(), subjects.end()}], slice);
  };
  for (int handler = 0; handler < std::ssize(model.index.handlers); ++handler) add(slice_with_names(model, handler));
  add(model.spawn_slice());

  std::vector<std::pair<std::vector<std::uint32_t>, plan::Slice>> groups(by_subjects.begin(), by_subjects.end());
  plan::sort_stably(groups, [](const auto& group) { return group.first.size(); });
  std::vector<SideSearch> searches;
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    const auto larger = std::find_if(
        group + 1, groups.end(), [&](const auto& other) { return std::ranges::includes(other.first, group->first); });
    // A smaller search is made all the same, at no cost if the larger one is complete, and as a fallback if it is not.
    if (larger != groups.end()) plan::merge_slices(larger->second, group->second);
    searches.push_back(
        {group->second, explore_slice(context.graph, context.root, group->second, most_states_of_a_side_search)});
    if (!searches.back().region.is_complete) {
      context.leave_out(
          "Some handlers depend on more orders of deeds than were tried, so faults in them may be missed.");
    }
  }
  return searches;
}

std::vector<bool> handlers_in_use(const Context& context) {
  const plan::ScriptIndex& index = context.model.index;
  std::vector<bool> blocks(index.script.blocks.size());
  for (int handler = 0; handler < std::ssize(index.handlers); ++handler) {
    const int block = index.handlers[handler].block;
    if (context.graph.coverage().handlers[handler] || !context.model.dependencies.owners_of(block).empty())
      blocks[block] = true;
  }
  std::vector<bool> handlers;
  handlers.reserve(index.handlers.size());
  for (const plan::IndexedHandler& handler : index.handlers) handlers.push_back(blocks[handler.block]);
  return handlers;
}

void report_script_faults(Context& context, const plan::PathTree& paths) {
  const plan::StateGraph& graph = context.graph;
  using FaultKey = std::tuple<std::string, int, std::string, std::string>;
  const auto key_of = [](const Diagnostic& fault) {
    return FaultKey{fault.file, fault.line, fault.rule, fault.message};
  };
  std::set<FaultKey> at_start;
  // Faults that need no deed are left to `check`, unless they stop the server, so that nobody plays at all.
  const auto note_at_start = [&](Diagnostic fault) {
    if (!at_start.insert(key_of(fault)).second || !fault.fatal) return;
    fault.severity = Severity::error;
    context.leads.push_back({std::move(fault)});
  };
  for (const Diagnostic& fault : context.model.start().diagnostics()) note_at_start(fault);
  for (const Diagnostic& fault : graph.edges()[graph.nodes()[context.root].incoming.front()].trace.diagnostics)
    note_at_start(fault);

  std::map<FaultKey, std::pair<Diagnostic, int>> firsts;
  for (int edge = 0; edge < std::ssize(graph.edges()); ++edge) {
    if (!paths.leads_to(graph.edges()[edge].from)) continue;
    for (const Diagnostic& fault : graph.edges()[edge].trace.diagnostics) {
      // A model's tags are missing whenever the game's own files are, which says nothing about the map.
      if (at_start.contains(key_of(fault)) || fault.rule == et::missing_tag_rule) continue;
      const auto [known, is_new] = firsts.try_emplace(key_of(fault), fault, edge);
      if (paths.cost_through(edge) < paths.cost_through(known->second.second)) known->second.second = edge;
    }
  }
  if (firsts.empty()) return;
  const std::vector<Diagnostic> linted = check::check_map(context.model.map, context.options.level).findings;
  std::size_t count = 0;
  for (auto& [key, first] : firsts) {
    Diagnostic& fault = first.first;
    const int edge = first.second;
    fault.severity = fault.fatal ? Severity::error : Severity::warning;
    // What the linter finds without playing depends on no order, and needs no deeds to show it.
    const bool is_static = !fault.fatal && std::ranges::any_of(linted, [&](const Diagnostic& other) {
      return other.severity != Severity::note && other.file == fault.file &&
             (fault.file == context.model.index.script.file ? other.line == fault.line : other.entity == fault.entity);
    });
    if (is_static || ++count > most_script_faults) {
      fault.severity = Severity::warning;
      context.leads.push_back({fault});
      continue;
    }
    const std::optional<WalkedPath> walked = walkable_path_through(context, paths, edge);
    const plan::Path path = walked ? walked->path : steps_of(graph, paths.edges_through(edge));
    context.leads.push_back({fault, Case{.claim = Claim::script_fault, .path = path}, true});
  }
}

void report_unreached(Context& context, std::span<const SideSearch> searches) {
  UnreachedReporter(context, searches).report();
}

}  // namespace gentity::explore
