// Actions that decide what runs, and when: waits, triggers and accumulators.
#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/round.hpp"
#include "games/et/script/action_call.hpp"
#include "gentity/et/tick.hpp"
#include "gentity/game_type.hpp"

namespace gentity::et {
namespace {

/// The first tick that is later than `span` after the action was reached.
Time first_tick_after(const ActionCall& call, Time span) {
  return call.own.progress.tick + (span < 0ms ? 0ms : (span / stock_tick + 1) * stock_tick);
}

/// Later waits count from when this one was due, so that a frame length other than 50 ms adds no drift. The long
/// start-up frames do add their delay, as in the game.
ActionResult end_wait(const ActionCall& call, Time due) {
  const LevelClock& clock = clock_of(call.level);
  const bool past_start_up = clock.frames > std::ssize(rules_of(call.level).constants.first_frames);
  if (!call.first_try && past_start_up && clock.now - due < clock.frame_length)
    script_globals(call.level).stack.tick = due;
  return ActionResult::finishes;
}

ActionResult wait_at_random(const ActionCall& call) {
  constexpr float ticks_per_ms = 0.02F;
  const Time least(call.integer("LEAST"));
  const Time most(call.integer("MOST"));
  const Time now = call.level.now();
  const Time earliest = first_tick_after(call, least - 1ms);
  if (now < earliest) return call.block_until(earliest);
  if (now >= first_tick_after(call, most)) return ActionResult::finishes;
  const int chances = to_int(static_cast<float>((most - least).count()) * ticks_per_ms);
  if (call.level.random().pick(std::max(chances, 1)) == 0) return ActionResult::finishes;
  return call.block_until(next_tick(call.level));
}

ActionResult wait(const ActionCall& call) {
  if (call.has("random")) return wait_at_random(call);
  const Time span(call.integer("MS"));
  const Time due = first_tick_after(call, span);
  const bool over = span < 0ms || (!call.first_try && call.level.now() >= due);
  return over ? end_wait(call, due) : call.block_until(due);
}

void check_wait(ActionArguments& all, const ActionArgument& span) {
  if (span.integer < 0) all.blocking = Blocking::goes_on;
}

/// The game divides by the number of ticks between the two times.
void check_random_wait(ActionArguments& all, const ActionArgument& most) {
  const Time least(all.at("LEAST").integer);
  const Time span = Time(most.integer) - least;
  if (span >= 0ms && span < stock_tick) all.refuse("the two times must be at least 50 ms apart");
  if (least <= 0ms) all.blocking = Blocking::may_block;
}

/// Raises the trigger on each receiver. The action blocks if the caller is one of them and its handler was replaced.
ActionResult trigger_all(const ActionCall& call, const std::vector<Entity>& receivers) {
  const std::string& name = call.text("HANDLER");
  const std::uint32_t run = call.own.progress.run;
  bool discarded = false;
  for (const Entity receiver : receivers) {
    raise_event(call.level, receiver, ScriptEvent::trigger, name);
    discarded = discarded || (receiver == call.self && call.own.progress.run != run);
  }
  return discarded ? ActionResult::blocks : ActionResult::finishes;
}

ActionResult trigger_by_name(const ActionCall& call) {
  const std::vector<Entity> receivers = script_named(call.level, call.text("SCRIPTNAME"));
  if (receivers.empty()) call.not_found("SCRIPTNAME");
  return trigger_all(call, receivers);
}

ActionResult trigger(const ActionCall& call) {
  if (call.has("self")) return trigger_all(call, {call.self});
  if (call.has("global")) return trigger_all(call, call.level.entities());
  return call.is_given("SCRIPTNAME") ? trigger_by_name(call) : ActionResult::finishes;
}

void warn_of_player(ActionArguments& all, const ActionArgument& /*handler*/) {
  all.warn("players have no scripts outside single play, so this does nothing");
}

AccumOperation operation_of(const ActionCall& call) { return static_cast<AccumOperation>(call.integer("OPERATION")); }

ActionResult test(const ActionCall& call, std::int32_t value) {
  const AccumOperation operation = operation_of(call);
  if (!holds(operation, value, call.integer("VALUE"))) return ActionResult::finishes;
  if (operation == AccumOperation::trigger_if_equal) return trigger_by_name(call);
  return operation == AccumOperation::wait_while_equal ? ActionResult::blocks : ActionResult::ends_handler;
}

ActionResult operate(const ActionCall& call, Accumulators& accumulators) {
  std::int32_t& value = accumulators.at(call.integer("INDEX"));
  const int operand = call.integer_or("VALUE", 0);
  switch (operation_of(call)) {
    case AccumOperation::set: value = operand; break;
    case AccumOperation::inc: value += operand; break;
    case AccumOperation::bitset: value |= bit_of(operand); break;
    case AccumOperation::bitreset: value &= ~bit_of(operand); break;
    case AccumOperation::random:
      value = static_cast<std::int32_t>(call.level.random().pick(std::abs(std::int64_t{operand})));
      break;
    case AccumOperation::set_to_dynamitecount: value = count_dynamite_at(call.level, call.target("TARGET")); break;
    default: return test(call, value);
  }
  return ActionResult::finishes;
}

ActionResult accum(const ActionCall& call) { return operate(call, call.own.accumulators); }

ActionResult global_accum(const ActionCall& call) { return operate(call, script_globals(call.level).accumulators); }

/// A setting's value as an integer: the one given, or else the game's default, or else 0.
int setting_value(const Level& level, const std::string& name) {
  if (const auto given = given_setting(level, name)) return leading_int(*given);
  if (name == "timelimit") return to_int(round_of(level).time_limit);
  for (const KeyDescription& key : describe_settings(definitions_of(level))) {
    if (equal_ignoring_case(key.name, name)) return leading_int(key.default_value);
  }
  return name == "g_gametype" ? game_type(level).number : 0;
}

ActionResult cvar(const ActionCall& call) {
  const std::string name = lowercase(call.text("NAME"));
  std::vector<CvarIncrement>& increments = script_globals(call.level).increments;
  const auto added = std::ranges::find(increments, name, &CvarIncrement::setting);
  if (is_test(operation_of(call))) {
    return test(call, setting_value(call.level, name) + (added != increments.end() ? added->amount : 0));
  }
  // In the game `inc` adds 1 whatever it is given, and the other changes are lost.
  if (operation_of(call) == AccumOperation::inc) {
    CvarIncrement& increment = added != increments.end() ? *added : increments.emplace_back(CvarIncrement{name});
    ++increment.amount;
  }
  return ActionResult::finishes;
}

ActionResult reset_script(const ActionCall& call) {
  return call.is_fresh() ? ActionResult::blocks : ActionResult::finishes;
}

ActionResult abort_if_counting_down(const ActionCall& call) {
  return is_counting_down(call.level) ? ActionResult::ends_handler : ActionResult::finishes;
}

ActionResult end_handler(const ActionCall& /*call*/) { return ActionResult::ends_handler; }

ActionResult await_camera(const ActionCall& call) { return call.block_until(never); }

void warn_of_camera(ActionArguments& all, const ActionArgument& /*line*/) {
  all.diagnostics.push_back(
      {script_warning("script-blocks-for-ever", "only a player has a camera, so the handler stops here for good")});
}

ActionDefinition camera_action(std::string_view name) {
  return {name,           {arg::checked(arg::ignored(), warn_of_camera)},
          await_camera,   "Left over from the single-player game. The handler stops here for good.",
          Blocking::ends, only_2_60};
}

ActionDefinition bot_action(std::string_view name) {
  return {name,     {arg::ignored()}, do_nothing, "Left over from the game's bots. It does nothing.", Blocking::goes_on,
          only_2_60};
}

}  // namespace

std::vector<ActionDefinition> flow_actions() {
  using namespace arg;
  const ActionParameter players_handler = checked(text("HANDLER"), warn_of_player);
  return {
      {"wait",
       {choice("TIME", {{"random", {integer("LEAST"), checked(integer("MOST"), check_random_wait)}},
                        {"", {checked(integer("MS"), check_wait)}}})},
       wait,
       "Waits until the first multiple of 50 ms that is more than `MS` later, or for a random time between two.",
       Blocking::blocks},
      {"trigger",
       {choice("RECEIVER", {{"self", {reference("HANDLER", ReferenceKind::self)}},
                            {"global", {reference("HANDLER", ReferenceKind::everyone)}},
                            {"player", {players_handler}},
                            {"activator", {players_handler}},
                            {"", {text("SCRIPTNAME"), reference("HANDLER", ReferenceKind::script)}}})},
       trigger,
       "Raises `trigger HANDLER` on the running entity, on all entities, or on each that has the script name. "
       "`player` and `activator` do nothing."},
      {"accum",
       {arg::index(AccumKind::own_accumulator), operation(AccumKind::own_accumulator)},
       accum,
       "Changes or tests one of the running entity's accumulators."},
      {"globalaccum",
       {arg::index(AccumKind::global_accumulator), operation(AccumKind::global_accumulator)},
       global_accum,
       "The same for one of the level's. In 2.60 the indices 8 and 9 overwrite other state."},
      {"cvar",
       {text("NAME"), operation(AccumKind::setting)},
       cvar,
       "Tests a server setting, read as an integer. `inc` adds 1 whatever its value, and other changes are lost."},
      {"resetscript",
       {},
       reset_script,
       "Waits for the next frame, which discards the interrupted handler.",
       Blocking::blocks},
      {"abortifwarmup",
       {},
       abort_if_counting_down,
       "Ends the handler during the countdown to the round.",
       Blocking::may_abort},
      {"abortifnotsingleplayer", {}, end_handler, "Always ends the handler.", Blocking::ends},
      {"entityscriptname",
       {rest("NAME")},
       do_nothing,
       "Chooses the script of the next load. A level here has only one."},
      camera_action("startcam"),
      camera_action("stopcam"),
      camera_action("setinitialcamera"),
      bot_action("aiscriptname"),
      bot_action("spawnbot"),
      bot_action("removebot"),
      bot_action("botgebugging"),  // The misspelling is the game's.
      bot_action("setbotgoalstate"),
      bot_action("setbotgoalpriority"),
      bot_action("setaasstate"),
  };
}

}  // namespace gentity::et
