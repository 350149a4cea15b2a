// Finds handlers and actions that never run, or do not run as they seem to.
#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

using enum Severity;
using et::ScriptEvent;

constexpr std::string_view unused_handler_rule = "script-unused-handler";

bool is_for(const et::ScriptHandler& handler, const et::ClassEvent& row) {
  return row.event == handler.event && (handler.parameter.empty() || !takes_text(handler.event) ||
                                        std::ranges::count(row.parameters, lowercase(handler.parameter)) > 0);
}

/// Whether any class raises what the handler is for, in that edition.
bool is_ever_raised(const MapIndex& index, const et::ScriptHandler& handler, Edition edition) {
  return handler.event == ScriptEvent::trigger ||
         std::ranges::any_of(et::all_class_events(index.catalog.mod_events.get()), [&](const et::ClassEvent* row) {
           return row->editions(edition) && is_for(handler, *row);
         });
}

/// The parameters that any class raises an event with, in that edition.
std::vector<std::string> parameters_of(const MapIndex& index, ScriptEvent event, Edition edition) {
  std::set<std::string> known;
  for (const et::ClassEvent* row : et::all_class_events(index.catalog.mod_events.get())) {
    if (row->event != event || !row->editions(edition)) continue;
    for (const std::string_view parameter : row->parameters) known.emplace(parameter);
  }
  known.erase("");
  return {known.begin(), known.end()};
}

/// Why the game does not raise an event other than `trigger` on this entity.
std::string explain_unraised(const MapIndex& index, const et::ScriptHandler& handler, const MapEntityInfo& entity) {
  const Edition edition = index.map.edition();
  const std::string header = in_quotes(header_of(handler));
  const auto is_declared_in = [&](Edition each) {
    return std::ranges::any_of(
        et::events_of_class(entity.classname, each, index.catalog.mod_events.get()),
        [&](const et::ClassEvent* row) { return !row->classes.empty() && is_for(handler, *row); });
  };
  if (is_declared_in(edition))
    return fmt::format("the game never raises {} on a {} that is set up as this one is", header, entity.classname);
  const auto* other = std::ranges::find_if(editions, is_declared_in);
  if (other == editions.end()) return fmt::format("the game never raises {} on a {}", header, entity.classname);
  return fmt::format("{} never raises {} on a {}; only {} does", title_of(edition), header, entity.classname,
                     title_of(*other));
}

/// Explains why nothing raises a handler.
Diagnostic explain_unused_handler(const CheckContext& context, const HandlerInfo& info) {
  const auto& [index, flow, dry_runs, findings] = context;
  const et::ScriptHandler& handler = *info.source;
  const MapEntityInfo& entity = *index.entities_with_block(info.block).front();
  if (handler.event == ScriptEvent::death && entity.is({"func_explosive"})) {
    return make_finding(warning, unused_handler_rule,
                        "a func_explosive gets 'death' only when it is used, and nothing targets this one");
  }
  if (handler.event != ScriptEvent::trigger)
    return make_finding(warning, unused_handler_rule, explain_unraised(index, handler, entity));
  std::vector<std::string> unhandled;
  for (const RaisedScriptEvent& raised : flow.raised_on(entity)) {
    if (raised.event == handler.event && !flow.handler_for(info.block, raised)) unhandled.push_back(raised.parameter);
  }
  const std::string hint = index.suggest(handler.parameter, unhandled);
  return make_finding(hint.empty() ? note : warning, unused_handler_rule,
                      fmt::format("nothing raises {}{}", in_quotes(header_of(handler)), hint));
}

void check_handler_is_raised(const CheckContext& context, std::size_t number) {
  const auto& [index, flow, dry_runs, findings] = context;
  const HandlerInfo& info = index.handlers[number];
  const et::ScriptHandler& handler = *info.source;
  const Edition edition = index.map.edition();
  // An event that the edition lacks has been reported with the script's text.
  if (handler.actions.empty() || !definition_of(handler.event).editions(edition)) return;
  if (const auto first = flow.hidden_by(number)) {
    const et::ScriptHandler& earlier = *index.handlers[*first].source;
    findings.at_line(
        handler.line, info.block,
        make_finding(warning, "script-hidden-handler",
                     fmt::format("{} never runs: {} on line {} takes its events", in_quotes(header_of(handler)),
                                 in_quotes(header_of(earlier)), earlier.line)));
  } else if (!is_ever_raised(index, handler, edition)) {
    findings.at_line(
        handler.line, info.block,
        make_finding(warning, unused_handler_rule,
                     fmt::format("the game never raises {}{}", in_quotes(header_of(handler)),
                                 index.suggest(handler.parameter, parameters_of(index, handler.event, edition)))));
  } else if (!flow.is_raised(number)) {
    findings.at_line(handler.line, info.block, explain_unused_handler(context, info));
  }
}

void check_action_order(const CheckContext& context, std::size_t number) {
  const auto& [index, flow, dry_runs, findings] = context;
  const HandlerInfo& info = index.handlers[number];
  const std::size_t reachable = flow.reachable_actions(number);
  int moving_since = 0;
  for (std::size_t i = 0; i < reachable; ++i) {
    const ActionSummary& summary = info.summaries[i];
    const et::ScriptAction& action = info.action(i);
    if (summary.accumulator && !flow.is_written(info.block, *summary.accumulator)) {
      const std::string name = fmt::format("{} {}", action.definition().name, summary.accumulator->index);
      const bool stops_something = summary.accumulator->holds_at_zero != summary.conditional;
      findings.at_line(action.line, info.block,
                       make_finding(stops_something ? warning : note, "script-unset-accumulator",
                                    fmt::format("nothing ever sets {}, so this test {} holds", name,
                                                summary.accumulator->holds_at_zero ? "always" : "never")),
                       summary.accumulator->global ? name : fmt::format("{} {}", info.block, name));
    }
    if (summary.moves && moving_since != 0) {
      findings.at_line(
          action.line, info.block,
          make_finding(warning, "script-skipped-move",
                       fmt::format("the move on line {} has no 'wait', so the game skips this one", moving_since)));
    }
    if (summary.blocking == Blocking::blocks || summary.blocking == Blocking::may_block ||
        action.definition().name == "abortmove") {
      moving_since = 0;
    } else if (summary.moves) {
      moving_since = moving_since == 0 ? action.line : 0;
    }
  }
  if (reachable == info.summaries.size() || info.summaries[reachable - 1].accumulator) return;
  const et::ScriptAction& last = info.action(reachable - 1);
  const std::string_view why = last.definition().name == "trigger"
                                   ? "starts a handler that waits, which discards this one"
                                   : "is as far as the handler gets";
  findings.at_line(
      info.action(reachable).line, info.block,
      make_finding(warning, "script-dead-action",
                   fmt::format("this never runs: the {} on line {} {}", last.definition().name, last.line, why)));
}

}  // namespace

void check_script_flow(const CheckContext& context) {
  for (std::size_t i = 0; i < context.index.handlers.size(); ++i) {
    check_handler_is_raised(context, i);
    check_action_order(context, i);
  }
}

}  // namespace gentity::check
