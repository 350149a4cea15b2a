// Handlers and actions that never run, or not as they seem to.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

using enum Severity;
using et::ScriptEvent;

constexpr std::string_view unused = "script-unused-handler";

/// The parameters that the game raises an event with, on any class. Empty if it has no fixed ones.
std::vector<std::string> parameters_of(ScriptEvent event) {
  if (event == ScriptEvent::activate) return {"axis", "allies"};
  if (event == ScriptEvent::mg42) return {"mount", "unmount"};
  if (event == ScriptEvent::trigger || !takes_text(event)) return {};
  return {"stage1", "stage2", "stage3", "final"};
}

/// Why nothing raises a handler that does something.
Complaint explain_silence(const Inspection& inspection, const Routine& routine) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const et::Handler& handler = *routine.handler;
  const Thing& bearer = *survey.bearers(routine.block).front();
  if (handler.event == ScriptEvent::death && bearer.is({"func_explosive"})) {
    return {warning, unused, "a func_explosive gets 'death' only when it is used, and nothing targets this one"};
  }
  if (handler.event != ScriptEvent::trigger) {
    return {warning, unused,
            fmt::format("the game never raises {} on a {}", in_quotes(header_of(handler)), bearer.classname)};
  }
  std::vector<std::string> unhandled;
  for (const Raised& raised : events_raised_on(survey, bearer)) {
    if (raised.event == handler.event && !flow.handler_for(routine.block, raised))
      unhandled.push_back(raised.parameter);
  }
  const std::string hint = survey.suggest(handler.parameter, unhandled);
  return {hint.empty() ? note : warning, unused,
          fmt::format("nothing raises {}{}", in_quotes(header_of(handler)), hint)};
}

void check_header(const Inspection& inspection, std::size_t index) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const Routine& routine = survey.routines[index];
  const et::Handler& handler = *routine.handler;
  if (handler.actions.empty()) return;
  const std::vector<std::string> known = parameters_of(handler.event);
  if (const auto first = flow.hidden_by(index)) {
    const et::Handler& earlier = *survey.routines[*first].handler;
    findings.at_line(handler.line, routine.block,
                     {warning, "script-hidden-handler",
                      fmt::format("{} never runs: {} on line {} takes its events", in_quotes(header_of(handler)),
                                  in_quotes(header_of(earlier)), earlier.line)});
  } else if (!known.empty() && !handler.parameter.empty() &&
             std::ranges::find(known, lowercase(handler.parameter)) == known.end()) {
    findings.at_line(handler.line, routine.block,
                     {warning, unused,
                      fmt::format("the game never raises {}{}", in_quotes(header_of(handler)),
                                  survey.suggest(handler.parameter, known))});
  } else if (!flow.is_raised(index)) {
    findings.at_line(handler.line, routine.block, explain_silence(inspection, routine));
  }
}

void check_steps(const Inspection& inspection, std::size_t index) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const Routine& routine = survey.routines[index];
  const std::size_t reach = flow.reach(index);
  int moving_since = 0;
  for (std::size_t i = 0; i < reach; ++i) {
    const Reading& reading = routine.readings[i];
    const et::Action& action = routine.action(i);
    if (reading.accumulator && !flow.is_written(routine.block, *reading.accumulator)) {
      const std::string name = fmt::format("{} {}", action.form().name, reading.accumulator->index);
      const bool stops_something = reading.accumulator->holds_at_zero != reading.conditional;
      findings.at_line(action.line, routine.block,
                       {stops_something ? warning : note, "script-unset-accumulator",
                        fmt::format("nothing ever sets {}, so this test {} holds", name,
                                    reading.accumulator->holds_at_zero ? "always" : "never"),
                        reading.accumulator->global ? name : fmt::format("{} {}", routine.block, name)});
    }
    if (reading.moves && moving_since != 0) {
      findings.at_line(action.line, routine.block,
                       {warning, "script-skipped-move",
                        fmt::format("the move on line {} has no 'wait', so the game skips this one", moving_since)});
    }
    if (reading.pace == Pace::blocks || reading.pace == Pace::may_block || action.form().name == "abortmove") {
      moving_since = 0;
    } else if (reading.moves) {
      moving_since = moving_since == 0 ? action.line : 0;
    }
  }
  if (reach == routine.readings.size() || routine.readings[reach - 1].accumulator) return;
  const et::Action& last = routine.action(reach - 1);
  const std::string_view why = last.form().name == "trigger" ? "starts a handler that waits, which discards this one"
                                                             : "is as far as the handler gets";
  findings.at_line(routine.action(reach).line, routine.block,
                   {warning, "script-dead-action",
                    fmt::format("this never runs: the {} on line {} {}", last.form().name, last.line, why)});
}

}  // namespace

void check_script_flow(const Inspection& inspection) {
  for (std::size_t i = 0; i < inspection.survey.routines.size(); ++i) {
    check_header(inspection, i);
    check_steps(inspection, i);
  }
}

}  // namespace gentity::check
