// Runs handlers. An entity has one current handler and no queue: an event starts its handler at once, and the one that
// it interrupted goes on only if the new one ends without blocking.
#include "et/script/runner.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/script/call.hpp"
#include "et/script/course.hpp"
#include "et/script/scripts.hpp"
#include "et/tick.hpp"
#include "game/callbacks.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

/// Handlers inside handlers. The game has no limit, and crashes.
constexpr std::size_t deepest_handlers = 400;
/// Handlers that one event may set off, beyond a few for each entity. Only triggers that multiply get near it.
constexpr std::size_t spare_runs = 100'000;
constexpr std::size_t runs_per_entity = 4;

using Run = Step (*)(const Call&);

std::vector<Run> implementations_by_verb() {
  std::vector<Run> runs(action_forms().size());
  for (const auto list : {flow_actions, motion_actions, entity_actions, key_actions, round_actions, output_actions}) {
    for (const Implementation& each : list()) runs.at(find_verb(each.name).value()) = each.run;
  }
  if (std::ranges::find(runs, nullptr) != runs.end()) throw std::logic_error("a script action has no implementation");
  return runs;
}

std::string with_argument(std::string_view name, std::string_view argument) {
  return fmt::format("{}{}{}", name, argument.empty() ? "" : " ", argument);
}

void log_action(const Call& call, std::string_view kind) {
  if (!call.level.logging()) return;
  const Action& action = call.action;
  call.level.log(kind, call.self,
                 fmt::format("line {}: {}", action.line, with_argument(action.form().name, action.text)));
}

Step try_action(const Call& call) {
  static const std::vector<Run> runs = implementations_by_verb();
  try {
    return runs[call.action.verb](call);
  } catch (const ActionFault& fault) {
    call.warn(fault.rule, fault.what());
  } catch (const DeadEntity&) {
    report_dead_handle(call.level, call.self);
  }
  return Step::finishes;
}

/// One try, with its place in the event log. A first try leaves the log's cause as it found it.
Step take_step(const Call& call) {
  Journal& journal = call.level.state().journal;
  const std::uint32_t run = call.own.progress.run;
  const std::uint64_t handler_cause = journal.cause;
  if (call.first_try) log_action(call, "action");
  const std::uint64_t action_cause = journal.cause;

  const Step step = try_action(call);
  journal.cause = action_cause;
  if (!call.first_try) {
    if (step != Step::blocks) log_action(call, "resumes");
    return step;
  }
  if (step == Step::blocks) {
    log_action(call, "blocks");
    if (journal.on() && call.own.progress.run == run) journal.pending(call.self).script = journal.cause;
  }
  journal.cause = handler_cause;
  return step;
}

/// Brackets the run of one handler.
class OnStack {
 public:
  OnStack(Level& level, const CallStack::Frame& frame) : nested_(level.state()), stack_(script_world(level).stack) {
    stack_.frames.push_back(frame);
  }
  ~OnStack() {
    stack_.frames.pop_back();
    if (stack_.frames.empty()) stack_ = {.frames = std::move(stack_.frames)};
  }
  OnStack(const OnStack&) = delete;
  OnStack& operator=(const OnStack&) = delete;

 private:
  Nested nested_;
  CallStack& stack_;
};

const Handler& handler_at(const Level& level, int block, int handler) {
  return script_of(level.map()).blocks.at(block).handlers.at(handler);
}

/// Returns whether the handler came to its end. If not, it has blocked or been discarded, or the entity is gone.
bool run_actions(Level& level, Entity self, Scripted& own, bool first_try) {
  Progress& progress = own.progress;
  const std::uint32_t run = progress.run;
  const std::vector<Action>& actions = handler_at(level, own.block, progress.handler).actions;
  for (; progress.action < std::ssize(actions); ++progress.action, first_try = true) {
    if (first_try) {
      progress.started = progress.due = level.now();
      progress.tick = script_world(level).stack.tick.value_or(last_tick(level));
    }
    const Step step = take_step({level, self, own, actions.at(progress.action), first_try});
    if (!level.alive(self) || progress.run != run || step == Step::blocks) return false;
    if (step == Step::ends_handler) break;
  }
  progress.handler = -1;
  return true;
}

/// Cuts the loop that has filled the stack: none of its handlers starts again until the stack has unwound.
void cut_loop(Level& level, CallStack& stack, const CallStack::Frame& next) {
  constexpr std::size_t most_named = 12;
  const auto is_next = [&](const CallStack::Frame& frame) {
    return frame.entity == next.entity && frame.handler == next.handler;
  };
  const auto earlier = std::find_if(stack.frames.rbegin(), stack.frames.rend(), is_next);
  if (earlier == stack.frames.rend()) {
    return report(level, next.entity,
                  {"script-too-deep", fmt::format("handlers nest {} deep; this one is skipped", deepest_handlers),
                   handler_at(level, next.block, next.handler).line});
  }
  std::vector<CallStack::Frame> loop(earlier.base() - 1, stack.frames.end());
  const bool is_first = stack.barred.empty();
  for (const CallStack::Frame& frame : loop) stack.barred.emplace(frame.entity.slot, frame.handler);
  if (!is_first) return;

  // The same loop reads the same wherever it was entered, so it is reported once.
  const auto line = [&](const CallStack::Frame& frame) { return handler_at(level, frame.block, frame.handler).line; };
  std::ranges::rotate(loop, std::ranges::min_element(loop, {}, line));
  const auto name = [&](const CallStack::Frame& frame) {
    const Handler& handler = handler_at(level, frame.block, frame.handler);
    return fmt::format("{} {} (line {})", script_of(level.map()).blocks[frame.block].name,
                       with_argument(to_string(handler.event), handler.parameter), handler.line);
  };
  std::string route;
  for (std::size_t i = 0; i < std::min(loop.size(), most_named); ++i) route += name(loop[i]) + " -> ";
  route += loop.size() > most_named ? "..." : name(loop.front());
  report(level, loop.front().entity,
         {"script-loop", "handlers form a loop with no wait, which is cut: " + route, line(loop.front())});
}

bool may_start(Level& level, const CallStack::Frame& frame) {
  CallStack& stack = script_world(level).stack;
  if (stack.frames.empty()) return !too_deep(level, frame.entity);
  // The allowance is fixed at the first, because handlers can make entities.
  if (!stack.runs_left) stack.runs_left = spare_runs + runs_per_entity * level.entity_count();
  if (stack.runs_left == 0) {
    const CallStack::Frame& first = stack.frames.front();
    if (stack.barred.empty()) {
      report(level, first.entity,
             {"script-flood", "this handler sets off a flood of others; the rest is skipped",
              handler_at(level, first.block, first.handler).line});
    }
    return false;
  }
  --*stack.runs_left;
  if (stack.barred.contains({frame.entity.slot, frame.handler})) return false;
  if (stack.frames.size() < deepest_handlers) return !too_deep(level, frame.entity);
  cut_loop(level, stack, frame);
  return false;
}

void interrupt(Level& level, Entity self, Scripted& own, int handler, std::string_view what) {
  const CallStack::Frame frame{self, own.block, handler};
  if (!may_start(level, frame)) return;
  const OnStack on_stack(level, frame);
  if (level.logging())
    level.log("script", self, fmt::format("line {}: {}", handler_at(level, own.block, handler).line, what));

  const Progress interrupted = own.progress;
  own.progress.handler = handler;
  own.progress.action = 0;
  own.progress.run = ++own.runs;
  if (run_actions(level, self, own, true)) own.progress = interrupted;
  if (level.alive(self)) wake(level.state(), self);
}

/// `matches` is asked only about handlers of this event that have a parameter.
void raise(Level& level, Entity entity, ScriptEvent event, std::string_view parameter, const auto& matches) {
  auto* own = level.find<Scripted>(entity);
  if (own == nullptr) return;
  const std::string what = level.logging() ? with_argument(to_string(event), parameter) : std::string();
  if (own->block >= 0) {
    const std::vector<Handler>& handlers = script_of(level.map()).blocks.at(own->block).handlers;
    const auto found = std::ranges::find_if(handlers, [&](const Handler& handler) {
      return handler.event == event && (handler.parameter.empty() || matches(handler.parameter));
    });
    if (found != handlers.end())
      return interrupt(level, entity, *own, static_cast<int>(found - handlers.begin()), what);
  }
  const Nested nested(level.state());
  level.log("unhandled", entity, what);
}

}  // namespace

void Progress::declare(Fields& fields) {
  fields.state("handler", handler, "Its place in the block, from 0; -1 if none is running.");
  fields.state("action", action, "The action that the handler has come to, from 0.");
  fields.state("run", run, "Tells this run of a handler from every other.");
  fields.state("started", started, "When that action was reached, in ms.");
  fields.state("tick", tick, "The same, on the grid of 50 ms that waits count in.");
  fields.state("due", due, "The action need not be tried again before this time.");
  fields.state("awaited", awaited, "What setautospawn has found, and waits for.");
  fields.state("moves_in_background", moves_in_background, "A move without wait is under way.");
  fields.state("animates", animates, "A playanim is under way.");
}

void Animation::declare(Fields& fields) {
  fields.state("first", first, "The first frame.");
  fields.state("count", count, "How many frames there are.");
  fields.state("rate", rate, "Frames per second.");
  fields.state("start", start, "When it began, in ms.");
}

void Scripted::declare(Fields& fields) {
  fields.state("block", block, "Its place in the script, from 0; -1 if there is none of its name.");
  fields.state("accumulators", accumulators, "What accum reads and changes.");
  fields.state("runs", runs, "How many handlers it has started.");
  fields.state("progress", progress, "Where it is in its current handler.");
  fields.state("animation", animation, "What playanim steps through.");
}

void Increment::declare(Fields& fields) {
  fields.state("setting", setting);
  fields.state("amount", amount);
}

void ScriptWorld::declare(Fields& fields) {
  fields.state("accumulators", accumulators, "What globalaccum reads and changes.");
  fields.state("increments", increments, "What cvar inc has added to settings.");
  fields.state("game_manager", game_manager, "The map's script_multiplayer.");
  fields.state("debug_level", debug_level);
  fields.state("loading", loading, "The map's entities are still being spawned.");
}

void raise_event(Level& level, Entity entity, ScriptEvent event, std::string_view parameter) {
  raise(level, entity, event, parameter,
        [&](const std::string& wanted) { return !takes_text(event) || equal_ignoring_case(wanted, parameter); });
}

void raise_pain(Level& level, Entity entity, int old_health, int new_health) {
  const std::string text = level.logging() ? fmt::format("{} {}", new_health, old_health) : std::string();
  raise(level, entity, ScriptEvent::pain, text, [&](const std::string& wanted) {
    return new_health < leading_int(wanted) && leading_int(wanted) <= old_health;
  });
}

void continue_script(Level& level, Entity entity) {
  auto& own = level.get<Scripted>(entity);
  Progress& progress = own.progress;
  if (progress.moves_in_background && poll_move(level, entity)) progress.moves_in_background = false;
  if (progress.animates) step_animation(level, entity, own.animation);
  if (progress.handler < 0 || level.now() < progress.due) return;

  const OnStack on_stack(level, {entity, own.block, progress.handler});
  Journal& journal = level.state().journal;
  if (journal.on()) journal.cause = journal.pending(entity).script;
  run_actions(level, entity, own, false);
}

std::optional<Time> script_deadline(const Level& level, Entity entity) {
  const Progress& progress = level.get<Scripted>(entity).progress;
  if (progress.moves_in_background || progress.animates) return level.now();
  if (progress.handler < 0 || progress.due == never) return std::nullopt;
  return progress.due;
}

}  // namespace gentity::et
