// Actions that decide what runs, and when: waits, triggers and accumulators.
#include <fmt/core.h>

#include "content/report.hpp"
#include "core/keys.hpp"
#include "core/text.hpp"
#include "et/engineering/engineering.hpp"
#include "et/round.hpp"
#include "et/script/call.hpp"
#include "et/tick.hpp"
#include "game/level_state.hpp"
#include "game/settings.hpp"

namespace gentity::et {
namespace {

/// The first tick that is later than `span` after the action was reached.
Time first_tick_after(const Call& call, Time span) {
  return call.own.progress.tick + (span < 0ms ? 0ms : (span / stock_tick + 1) * stock_tick);
}

/// What follows a wait counts from when it was due, so that frames of another length add no delay of their own. The
/// long frames of the start-up are the game's, and do.
Step end_wait(const Call& call, Time due) {
  const Clock& clock = clock_of(call.level);
  const bool past_start_up = clock.frames > std::ssize(rules_of(call.level).figures.first_frames);
  if (!call.first_try && past_start_up && clock.now - due < clock.frame_length)
    script_world(call.level).stack.tick = due;
  return Step::finishes;
}

Step wait_at_random(const Call& call) {
  constexpr float ticks_per_ms = 0.02F;
  const Time least(call.integer(1));
  const Time most(call.integer(2));
  const Time now = call.level.now();
  const Time earliest = first_tick_after(call, least - 1ms);
  if (now < earliest) return call.block_until(earliest);
  if (now >= first_tick_after(call, most)) return Step::finishes;

  const int chances = to_int(static_cast<float>((most - least).count()) * ticks_per_ms);
  if (chances < 1) call.refuse("the two times must be at least 50 ms apart");
  if (call.level.random().pick(chances) == 0) return Step::finishes;
  return call.block_until(next_tick(call.level));
}

Step wait(const Call& call) {
  if (call.is(0, "random")) return wait_at_random(call);
  const Time span(call.integer(0));
  const Time due = first_tick_after(call, span);
  const bool over = span < 0ms || (!call.first_try && call.level.now() >= due);
  return over ? end_wait(call, due) : call.block_until(due);
}

/// It counts as blocking if the caller is among the receivers and has lost its handler to one of them.
Step trigger_all(const Call& call, const std::vector<Entity>& receivers, const std::string& name) {
  const std::uint32_t run = call.own.progress.run;
  bool discarded = false;
  for (const Entity receiver : receivers) {
    raise_event(call.level, receiver, ScriptEvent::trigger, name);
    discarded = discarded || (receiver == call.self && call.own.progress.run != run);
  }
  return discarded ? Step::blocks : Step::finishes;
}

Step trigger_by_name(const Call& call, const std::string& who, const std::string& name) {
  const std::vector<Entity> receivers = script_named(call.level, who);
  if (receivers.empty()) call.warn("script-no-match", "no entity has the script name " + in_quotes(who));
  return trigger_all(call, receivers, name);
}

Step trigger(const Call& call) {
  const std::string& name = call.word(1);
  if (call.is(0, "self")) return trigger_all(call, {call.self}, name);
  if (call.is(0, "global")) return trigger_all(call, call.level.entities(), name);
  // Players have no scripts outside the single-player game.
  if (call.is(0, "player") || call.is(0, "activator")) return Step::finishes;
  return trigger_by_name(call, call.word(0), name);
}

/// A bit's number is taken modulo 32, as on the processors that the game runs on.
std::int32_t bit_of(int number) { return static_cast<std::int32_t>(1U << (static_cast<unsigned>(number) % 32)); }

/// The operations that only look at the value.
Step test(const Call& call, std::int32_t value) {
  const int operand = call.integer(2);
  const auto abort_if = [](bool condition) { return condition ? Step::ends_handler : Step::finishes; };
  if (call.is(1, "trigger_if_equal")) {
    return value == operand ? trigger_by_name(call, call.word(3), call.word(4)) : Step::finishes;
  }
  if (call.is(1, "abort_if_equal")) return abort_if(value == operand);
  if (call.is(1, "abort_if_not_equal") || call.is(1, "abort_if_not_equals")) return abort_if(value != operand);
  if (call.is(1, "abort_if_less_than")) return abort_if(value < operand);
  if (call.is(1, "abort_if_greater_than")) return abort_if(value > operand);
  if (call.is(1, "abort_if_bitset")) return abort_if((value & bit_of(operand)) != 0);
  if (call.is(1, "abort_if_not_bitset")) return abort_if((value & bit_of(operand)) == 0);
  if (call.is(1, "wait_while_equal")) return value == operand ? Step::blocks : Step::finishes;
  call.refuse("unknown operation " + in_quotes(call.word(1)));
}

Step operate(const Call& call, Accumulators& accumulators) {
  std::int32_t& value = accumulators.at(call.integer(0, "the index", 0, std::tuple_size_v<Accumulators> - 1));
  if (call.is(1, "set")) {
    value = call.integer(2);
  } else if (call.is(1, "inc")) {
    value += call.integer(2);
  } else if (call.is(1, "bitset")) {
    value |= bit_of(call.integer(2));
  } else if (call.is(1, "bitreset")) {
    value &= ~bit_of(call.integer(2));
  } else if (call.is(1, "random")) {
    if (call.integer(2) == 0) call.refuse("random needs a number other than 0");
    value = static_cast<std::int32_t>(call.level.random().pick(std::abs(std::int64_t{call.integer(2)})));
  } else if (call.is(1, "set_to_dynamitecount") && &accumulators == &call.own.accumulators) {
    value = count_dynamite_at(call.level, call.target(2));
  } else {
    return test(call, value);
  }
  return Step::finishes;
}

/// As given, or else the game's default, or else 0.
int setting_value(const Level& level, const std::string& name) {
  if (const auto given = given_setting(level, name)) return leading_int(*given);
  if (name == "timelimit") return to_int(round_of(level).time_limit);
  const Definitions& definitions = level.state().definitions;
  for (const std::uint16_t type : definitions.settings_parts()) {
    for (const KeyDescription& key : describe_keys(definitions.part_at(type))) {
      if (equal_ignoring_case(key.name, name)) return leading_int(key.default_value);
    }
  }
  constexpr int single_objective = 2;
  return name == "g_gametype" ? single_objective : 0;
}

Step cvar(const Call& call) {
  const std::string name = lowercase(call.word(0));
  std::vector<Increment>& increments = script_world(call.level).increments;
  const auto added = std::ranges::find(increments, name, &Increment::setting);
  const int operand = call.integer(2);
  // In the game `inc` adds 1 whatever it is given, and the other changes are lost.
  if (call.is(1, "inc")) {
    Increment& increment = added != increments.end() ? *added : increments.emplace_back(Increment{name});
    ++increment.amount;
    return Step::finishes;
  }
  if (call.is(1, "set") || call.is(1, "random") || call.is(1, "bitset") || call.is(1, "bitreset"))
    return Step::finishes;

  const std::int32_t value = setting_value(call.level, name) + (added != increments.end() ? added->amount : 0);
  if (call.is(1, "abort_if_equals")) return value == operand ? Step::ends_handler : Step::finishes;
  return test(call, value);
}

Step do_nothing(const Call& /*call*/) { return Step::finishes; }

Step await_camera(const Call& call) {
  call.warn("script-blocks-for-ever", "only a player has a camera, so the handler stops here for good");
  return call.block_until(never);
}

constexpr auto actions = std::to_array<Implementation>({
    {"wait", wait},
    {"trigger", trigger},
    {"resetscript", [](const Call& call) { return call.is_fresh() ? Step::blocks : Step::finishes; }},
    {"accum", [](const Call& call) { return operate(call, call.own.accumulators); }},
    {"globalaccum", [](const Call& call) { return operate(call, script_world(call.level).accumulators); }},
    {"cvar", cvar},
    {"abortifnotsingleplayer", [](const Call& /*call*/) { return Step::ends_handler; }},
    // A level starts where the warm-up ends.
    {"abortifwarmup", do_nothing},
    // Left over from the single-player game and its bots.
    {"startcam", await_camera},
    {"stopcam", await_camera},
    {"setinitialcamera", await_camera},
    {"aiscriptname", do_nothing},
    {"spawnbot", do_nothing},
    {"removebot", do_nothing},
    {"botgebugging", do_nothing},
    {"setbotgoalstate", do_nothing},
    {"setbotgoalpriority", do_nothing},
    {"setaasstate", do_nothing},
    // It chooses the script of the next load, and a level has only one.
    {"entityscriptname", do_nothing},
});

}  // namespace

std::span<const Implementation> flow_actions() { return actions; }

}  // namespace gentity::et
