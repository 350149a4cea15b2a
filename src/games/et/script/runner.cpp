// Runs handlers. An entity has one current handler and no queue: an event starts its handler at once, and the one that
// it interrupted goes on only if the new one ends without blocking.
#include "games/et/script/runner.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/turn.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/scripted_motion.hpp"
#include "games/et/script/scripts.hpp"
#include "gentity/et/tick.hpp"

namespace gentity::et {
namespace {

/// How deeply handlers may nest. The game has no limit, and crashes.
constexpr std::size_t deepest_handlers = 400;
/// How many handlers one event may start, on top of `runs_per_entity`. Only triggers that multiply get near this.
constexpr std::size_t spare_runs = 100'000;
constexpr std::size_t runs_per_entity = 4;

std::string with_argument(std::string_view name, std::string_view argument) {
  return fmt::format("{}{}{}", name, argument.empty() ? "" : " ", argument);
}

void log_action(const ActionCall& call, std::string_view kind) {
  if (!call.level.logging()) return;
  const ScriptAction& action = call.action;
  call.level.log(kind, call.self, with_argument(action.definition().name, action.text), action.line);
}

/// Reports the diagnostics that apply to the level's edition. Returns false if one of them is fatal.
bool report_and_survive(const ActionCall& call, const std::vector<EditionDiagnostic>& diagnostics) {
  bool survives = true;
  for (const EditionDiagnostic& diagnostic : diagnostics) {
    if (!diagnostic.editions(call.level) || diagnostic.rule == ignored_word_rule) continue;
    if (call.first_try || diagnostic.fatal) call.report(diagnostic);
    survives = survives && !diagnostic.fatal;
  }
  return survives;
}

ActionResult try_action(const ActionCall& call) {
  Level& level = call.level;
  const ActionDefinition& definition = call.action.definition();
  // An action that the edition lacks was reported when its block was loaded.
  if (!definition.editions(level) || !report_and_survive(call, call.action.arguments.diagnostics))
    return ActionResult::finishes;
  if (definition.check != nullptr &&
      !report_and_survive(
          call, definition.check(call.action, {level, level.classname(call.self), script_globals(level).loading}))) {
    return ActionResult::finishes;
  }
  try {
    return definition.run(call);
  } catch (const ActionError& error) {
    call.report(error.diagnostic);
  } catch (const CallError& error) {
    report_call_error(call.level, call.self, error);
  }
  return ActionResult::finishes;
}

/// Runs an action once, and logs it. After a first run, the log's current cause is the handler again.
ActionResult run_and_log_action(const ActionCall& call) {
  EventLogger& logger = event_logger_of(call.level);
  const std::uint32_t run = call.own.progress.run;
  const std::uint64_t handler_cause = logger.cause;
  if (call.first_try) log_action(call, "action");
  const std::uint64_t action_cause = logger.cause;

  const ActionResult step = try_action(call);
  logger.cause = action_cause;
  if (!call.first_try) {
    if (step != ActionResult::blocks) log_action(call, "resumes");
    return step;
  }
  if (step == ActionResult::blocks) {
    log_action(call, "blocks");
    if (logger.on() && call.own.progress.run == run) logger.pending(call.self).script = logger.cause;
  }
  logger.cause = handler_cause;
  return step;
}

/// Keeps a handler on the stack while it runs.
class HandlerScope {
 public:
  HandlerScope(Level& level, const HandlerStack::Frame& frame) : nested_(level), stack_(script_globals(level).stack) {
    stack_.frames.push_back(frame);
  }
  ~HandlerScope() {
    stack_.frames.pop_back();
    if (!stack_.frames.empty()) return;
    if (!stack_.barred.empty()) stack_.barred.clear();
    stack_.runs_left.reset();
    stack_.tick.reset();
  }
  HandlerScope(const HandlerScope&) = delete;
  HandlerScope& operator=(const HandlerScope&) = delete;

 private:
  CallScope nested_;
  HandlerStack& stack_;
};

const ScriptHandler& handler_at(const Level& level, int block, int handler) {
  return script_of(level.map()).blocks.at(block).handlers.at(handler);
}

/// Returns whether the handler came to its end. If not, it has blocked or been discarded, or the entity is gone.
bool run_actions(Level& level, Entity self, ScriptInstance& own, bool first_try) {
  HandlerProgress& progress = own.progress;
  const std::uint32_t run = progress.run;
  const std::vector<ScriptAction>& actions = handler_at(level, own.block, progress.handler).actions;
  for (; progress.action < std::ssize(actions); ++progress.action, first_try = true) {
    if (first_try) {
      progress.started = progress.due = level.now();
      progress.tick = script_globals(level).stack.tick.value_or(last_tick(level));
    }
    const ActionResult step = run_and_log_action({level, self, own, actions.at(progress.action), first_try});
    if (!level.alive(self) || progress.run != run || step == ActionResult::blocks) return false;
    if (step == ActionResult::ends_handler) break;
  }
  progress.handler = -1;
  return true;
}

/// Cuts the loop that has filled the stack: none of its handlers starts again until the stack has unwound.
void cut_loop(Level& level, HandlerStack& stack, const HandlerStack::Frame& next) {
  constexpr std::size_t most_named = 12;
  const auto is_next = [&](const HandlerStack::Frame& frame) {
    return frame.entity == next.entity && frame.handler == next.handler;
  };
  const auto earlier = std::find_if(stack.frames.rbegin(), stack.frames.rend(), is_next);
  if (earlier == stack.frames.rend()) {
    return report(
        level, next.entity,
        script_warning("script-too-deep", fmt::format("handlers nest {} deep; this one is skipped", deepest_handlers),
                       handler_at(level, next.block, next.handler).line));
  }
  std::vector<HandlerStack::Frame> loop(earlier.base() - 1, stack.frames.end());
  const bool is_first = stack.barred.empty();
  for (const HandlerStack::Frame& frame : loop) stack.barred.emplace(frame.entity.slot, frame.handler);
  if (!is_first) return;

  // The same loop reads the same wherever it was entered, so it is reported once.
  const auto line = [&](const HandlerStack::Frame& frame) {
    return handler_at(level, frame.block, frame.handler).line;
  };
  std::ranges::rotate(loop, std::ranges::min_element(loop, {}, line));
  const auto name = [&](const HandlerStack::Frame& frame) {
    const ScriptHandler& handler = handler_at(level, frame.block, frame.handler);
    return fmt::format("{} {} (line {})", script_of(level.map()).blocks[frame.block].name,
                       with_argument(to_string(handler.event), handler.parameter), handler.line);
  };
  std::string route;
  for (std::size_t i = 0; i < std::min(loop.size(), most_named); ++i) route += name(loop[i]) + " -> ";
  route += loop.size() > most_named ? "..." : name(loop.front());
  report(level, loop.front().entity,
         script_fatal("script-loop", "handlers form a loop with no wait, which is cut: " + route, line(loop.front())));
}

bool may_start(Level& level, const HandlerStack::Frame& frame) {
  HandlerStack& stack = script_globals(level).stack;
  if (stack.frames.empty()) return !too_deep(level, frame.entity);
  // The budget is fixed at the first nested handler, because handlers can create entities.
  if (!stack.runs_left) stack.runs_left = spare_runs + runs_per_entity * level.entity_count();
  if (stack.runs_left == 0) {
    const HandlerStack::Frame& first = stack.frames.front();
    if (stack.barred.empty()) {
      report(level, first.entity,
             script_warning("script-flood", "this handler sets off a flood of others; the rest is skipped",
                            handler_at(level, first.block, first.handler).line));
    }
    return false;
  }
  --*stack.runs_left;
  if (stack.barred.contains({frame.entity.slot, frame.handler})) return false;
  if (stack.frames.size() < deepest_handlers) return !too_deep(level, frame.entity);
  cut_loop(level, stack, frame);
  return false;
}

void interrupt(Level& level, Entity self, ScriptInstance& own, int handler, std::string_view what) {
  const HandlerStack::Frame frame{self, own.block, handler};
  if (!may_start(level, frame)) return;
  const HandlerScope on_stack(level, frame);
  if (level.logging()) level.log("script", self, what, handler_at(level, own.block, handler).line);

  const HandlerProgress interrupted = own.progress;
  own.progress.handler = handler;
  own.progress.action = 0;
  own.progress.run = ++own.runs;
  if (run_actions(level, self, own, true)) own.progress = interrupted;
  if (level.alive(self)) wake(level, self);
}

/// An event that its class does not declare is a fault in gentity or a mod, since the linter would call its handler
/// dead.
void check_declared(Level& level, Entity entity, ScriptEvent event, std::string_view parameter) {
  // A script may raise any trigger, and an entity whose class `set` has changed keeps the parts of the old one.
  if (event == ScriptEvent::trigger || level.find<GivenKeys>(entity) != nullptr) return;
  const ModEvents* of_mods = mod_events_of(level);
  if (is_declared(level.classname(entity), level.map().edition(), event, parameter, of_mods)) return;
  level.warn(entity, undeclared_event_rule,
             fmt::format("{} was raised, which this class does not declare among its events",
                         in_quotes(with_argument(to_string(event), parameter))));
}

/// `matches` is asked only about handlers of this event that have a parameter.
void raise_matching(Level& level, Entity entity, ScriptEvent event, std::string_view parameter, const auto& matches) {
  auto* own = level.find<ScriptInstance>(entity);
  if (own == nullptr) return;
  check_declared(level, entity, event, parameter);
  if (!raise(level, hook::ScriptEvent{entity, event, parameter}) || !level.alive(entity)) return;
  const std::string what = level.logging() ? with_argument(to_string(event), parameter) : std::string();
  if (own->block >= 0) {
    const std::vector<ScriptHandler>& handlers = script_of(level.map()).blocks.at(own->block).handlers;
    const auto found = std::ranges::find_if(handlers, [&](const ScriptHandler& handler) {
      return handler.event == event && (handler.parameter.empty() || matches(handler.parameter));
    });
    if (found != handlers.end())
      return interrupt(level, entity, *own, static_cast<int>(found - handlers.begin()), what);
  }
  const CallScope nested(level);
  level.log("unhandled", entity, what);
}

}  // namespace

void HandlerProgress::declare(Fields& fields) {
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

void ScriptAnimation::declare(Fields& fields) {
  fields.state("first", first, "The first frame.");
  fields.state("count", count, "How many frames there are.");
  fields.state("rate", rate, "Frames per second.");
  fields.state("start", start, "When it began, in ms.");
}

void ScriptInstance::declare(Fields& fields) {
  fields.state("block", block, "Its place in the script, from 0; -1 if there is none of its name.");
  fields.state("accumulators", accumulators, "What accum reads and changes.");
  fields.state("runs", runs, "How many handlers it has started.");
  fields.state("progress", progress, "Where it is in its current handler.");
  fields.state("animation", animation, "What playanim steps through.");
  fields.digest(progress.handler, progress.handler < 0 ? 0 : progress.action);
  for (const std::int32_t value : accumulators) fields.digest(value);
}

void CvarIncrement::declare(Fields& fields) {
  fields.state("setting", setting);
  fields.state("amount", amount);
}

void ScriptGlobals::declare(Fields& fields) {
  fields.state("accumulators", accumulators, "What globalaccum reads and changes.");
  fields.state("increments", increments, "What cvar inc has added to settings.");
  fields.state("game_manager", game_manager, "The map's script_multiplayer.");
  fields.state("debug_level", debug_level);
  fields.state("loading", loading, "The map's entities are still being spawned.");
  for (const std::int32_t value : accumulators) fields.digest(value);
}

void raise_event(Level& level, Entity entity, ScriptEvent event, std::string_view parameter) {
  raise_matching(level, entity, event, parameter, [&](const std::string& wanted) {
    return !takes_text(event) || equal_ignoring_case(wanted, parameter);
  });
}

void raise_pain(Level& level, Entity entity, int old_health, int new_health) {
  if (level.find<ScriptInstance>(entity) == nullptr) return;
  const std::string text = fmt::format("{} {}", new_health, old_health);
  raise_matching(level, entity, ScriptEvent::pain, text, [&](const std::string& wanted) {
    return new_health < leading_int(wanted) && leading_int(wanted) <= old_health;
  });
}

void continue_script(Level& level, Entity entity) {
  auto& own = level.get<ScriptInstance>(entity);
  HandlerProgress& progress = own.progress;
  if (progress.moves_in_background && poll_move(level, entity)) progress.moves_in_background = false;
  if (progress.animates) step_animation(level, entity, own.animation);
  if (progress.handler < 0 || level.now() < progress.due) return;

  const HandlerScope on_stack(level, {entity, own.block, progress.handler});
  EventLogger& logger = event_logger_of(level);
  if (logger.on()) logger.cause = logger.pending(entity).script;
  run_actions(level, entity, own, false);
}

std::optional<Time> script_deadline(const Level& level, Entity entity) {
  const HandlerProgress& progress = level.get<ScriptInstance>(entity).progress;
  if (progress.moves_in_background || progress.animates) return level.now();
  if (progress.handler < 0 || progress.due == never) return std::nullopt;
  return progress.due;
}

}  // namespace gentity::et
