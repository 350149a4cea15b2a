#include "check/flow.hpp"

#include "check/words.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

using et::ScriptEvent;

/// Stands for the block of a global accumulator.
constexpr std::size_t whole_level = std::numeric_limits<std::size_t>::max();

std::pair<std::size_t, int> accumulator_of(std::size_t block, const AccumulatorUse& use) {
  return {use.global ? whole_level : block, use.index};
}

/// A parameter as the game compares it.
std::string compared(ScriptEvent event, std::string_view parameter) {
  return takes_text(event) || event == ScriptEvent::pain ? lowercase(parameter) : std::string();
}

}  // namespace

std::vector<Raised> events_raised_on(const Survey& survey, const Thing& thing) {
  using enum ScriptEvent;
  std::vector<Raised> raised{{spawn}};
  const auto add = [&](std::initializer_list<ScriptEvent> events, std::string_view parameters = {}) {
    for (const ScriptEvent event : events) {
      if (parameters.empty()) raised.push_back({event});
      for (const std::string_view word : split(parameters, " ")) raised.push_back({event, std::string(word)});
    }
  };
  const bool can_be_hurt = (thing.entry != nullptr && (thing.entry->has("die") || thing.entry->has("pain"))) ||
                           survey.keys(thing).integer("health") != 0;
  if (can_be_hurt) add({pain});

  if (thing.is({"func_explosive"})) {
    add({defused, exploded});
    if (survey.is_fired(thing)) add({death});
  } else if (can_be_hurt || thing.is({"trigger_flagonly", "trigger_flagonly_multiple"})) {
    add({death});
  }
  if (thing.is({"func_constructible"})) {
    add({buildstart, built, decayed}, "stage1 stage2 stage3 final");
    add({destroyed}, "stage2 stage3 final");
    add({failed, dynamited, defused});
  } else if (thing.is({"trigger_objective_info"})) {
    add({dynamited, destroyed});
  } else if (thing.is({"trigger_multiple", "trigger_once", "func_invisible_user"})) {
    add({activate});
    add({activate}, "axis allies");
  } else if (thing.is({"script_mover"})) {
    add({rebirth});
    add({mg42}, "mount unmount");
  } else if (thing.is({"team_WOLF_checkpoint"})) {
    add({trigger}, "axis_capture allied_capture");
  } else if (thing.is({"team_CTF_redflag", "team_CTF_blueflag"})) {
    add({trigger}, "stolen dropped returned captured");
  } else if (thing.is({"script_multiplayer"})) {
    add({trigger},
        "timelimit_hit axis_object_stolen axis_object_returned axis_object_dropped allied_object_stolen "
        "allied_object_returned allied_object_dropped");
  } else if (thing.is({"target_script_trigger"}) && !thing.target.empty() && survey.is_fired(thing)) {
    raised.push_back({trigger, thing.target});
  }
  return raised;
}

Flow::Flow(const Survey& survey) : survey_(survey) {
  const std::vector<Routine>& routines = survey.routines;
  std::vector<std::size_t> spawn_handlers;
  for (std::size_t i = 0; i < routines.size(); ++i) {
    const et::Handler& handler = *routines[i].handler;
    const std::string parameter = compared(handler.event, handler.parameter);
    first_handlers_.try_emplace({routines[i].block, handler.event, parameter}, i);
    if (handler.event == ScriptEvent::trigger && !hidden_by(i)) by_trigger_[parameter].push_back(i);
    if (handler.event == ScriptEvent::spawn) spawn_handlers.push_back(i);
    for (const Reading& reading : routines[i].readings) {
      if (reading.accumulator && reading.accumulator->writes) {
        written_.insert(accumulator_of(routines[i].block, *reading.accumulator));
      }
    }
  }
  surely_blocks_ = blockers(true);
  may_block_ = blockers(false);
  for (std::size_t i = 0; i < routines.size(); ++i) reach_.push_back(find_reach(i));

  const std::vector<std::size_t> roots = raised_by_game();
  can_run_ = reached_from(graph(Calls::possible), roots);
  at_load_ = reached_from(graph(Calls::immediate), spawn_handlers);
  const Digraph written = graph(Calls::written);
  is_raised_.resize(written.size());
  for (const std::size_t root : roots) is_raised_[root] = true;
  for (const std::vector<std::size_t>& edges : written) {
    for (const std::size_t callee : edges) is_raised_[callee] = true;
  }
}

std::vector<std::size_t> Flow::raised_by_game() const {
  std::vector<std::size_t> roots;
  std::vector<bool> is_open(survey_.script.blocks.size(), !survey_.has_map());
  std::vector<bool> feels_pain(is_open.size());
  for (const Thing& thing : survey_.things) {
    if (!thing.block) continue;
    // Nothing says what a mod raises on a class of its own, or what an unknown class was meant to be.
    if (thing.entry == nullptr || thing.from_mod()) is_open[*thing.block] = true;
    for (const Raised& raised : events_raised_on(survey_, thing)) {
      if (raised.event == ScriptEvent::pain) feels_pain[*thing.block] = true;
      if (const auto handler = handler_for(*thing.block, raised)) roots.push_back(*handler);
    }
  }
  for (std::size_t i = 0; i < survey_.routines.size(); ++i) {
    const Routine& routine = survey_.routines[i];
    const bool is_felt = routine.handler->event == ScriptEvent::pain && feels_pain[routine.block];
    if ((is_open[routine.block] || is_felt) && !hidden_by(i)) roots.push_back(i);
  }
  return roots;
}

std::optional<std::size_t> Flow::handler_for(std::size_t block, const Raised& raised) const {
  std::optional<std::size_t> first;
  for (const std::string& parameter : {compared(raised.event, raised.parameter), std::string()}) {
    const auto found = first_handlers_.find({block, raised.event, parameter});
    if (found != first_handlers_.end()) first = std::min(first.value_or(found->second), found->second);
  }
  return first;
}

std::vector<std::size_t> Flow::callees(std::size_t block, const Mention& trigger) const {
  if (trigger.sought == Sought::everyone) {
    const auto found = by_trigger_.find(lowercase(trigger.trigger));
    return found != by_trigger_.end() ? found->second : std::vector<std::size_t>();
  }
  std::optional<std::size_t> receiver = block;
  if (trigger.sought == Sought::script) {
    // An entity that `set` has renamed keeps the block that it had.
    const Things& bearers = survey_.script_named(trigger.name);
    receiver = bearers.empty() ? survey_.script.find_block(trigger.name) : bearers.front()->block;
  }
  const auto handler = receiver ? handler_for(*receiver, {ScriptEvent::trigger, trigger.trigger}) : std::nullopt;
  return handler ? std::vector{*handler} : std::vector<std::size_t>();
}

bool Flow::anyone_handles(std::string_view trigger) const {
  return by_trigger_.contains(lowercase(trigger)) || by_trigger_.contains("");
}

std::optional<std::size_t> Flow::hidden_by(std::size_t routine) const {
  const Routine& own = survey_.routines[routine];
  const std::optional<std::size_t> first = handler_for(own.block, {own.handler->event, own.handler->parameter});
  return first != routine ? first : std::nullopt;
}

std::optional<std::size_t> Flow::own_callee(std::size_t routine, std::size_t action) const {
  const Routine& caller = survey_.routines[routine];
  for (const Mention& mention : caller.readings[action].mentions) {
    if (mention.sought != Sought::self && mention.sought != Sought::script) continue;
    for (const std::size_t callee : callees(caller.block, mention)) {
      if (survey_.routines[callee].block == caller.block) return callee;
    }
  }
  return std::nullopt;
}

bool Flow::is_written(std::size_t block, const AccumulatorUse& use) const {
  return written_.contains(accumulator_of(block, use));
}

std::vector<bool> Flow::blockers(bool surely) const {
  Digraph callers(survey_.routines.size());
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < callers.size(); ++i) {
    const std::vector<Reading>& readings = survey_.routines[i].readings;
    for (std::size_t action = 0; action < readings.size(); ++action) {
      const Reading& reading = readings[action];
      if (reading.pace == Pace::ends || (surely && reading.pace == Pace::may_abort)) break;
      if (reading.pace == Pace::blocks || (!surely && (reading.pace == Pace::may_block || reading.moves))) {
        roots.push_back(i);
      }
      if (const auto callee = own_callee(i, action); callee && !(surely && reading.conditional)) {
        callers[*callee].push_back(i);
      }
    }
  }
  return reached_from(callers, roots);
}

std::size_t Flow::find_reach(std::size_t routine) const {
  const Routine& own = survey_.routines[routine];
  for (std::size_t action = 0; action < own.readings.size(); ++action) {
    const Reading& reading = own.readings[action];
    const std::optional<std::size_t> callee = own_callee(routine, action);
    const bool jumps = callee && !reading.conditional && surely_blocks_[*callee];
    const bool is_stuck = reading.accumulator && reading.accumulator->holds_at_zero && !reading.conditional &&
                          !is_written(own.block, *reading.accumulator);
    if (jumps || is_stuck || reading.pace == Pace::ends) return action + 1;
  }
  return own.readings.size();
}

bool Flow::ends_calls(std::size_t routine, std::size_t action, Calls calls) const {
  const Reading& reading = survey_.routines[routine].readings[action];
  if (calls == Calls::written) return false;
  if (action + 1 == reach(routine)) return true;
  if (calls != Calls::certain) return calls == Calls::immediate && reading.pace == Pace::blocks;
  const std::optional<std::size_t> callee = own_callee(routine, action);
  return reading.pace != Pace::goes_on || reading.moves || (callee && may_block_[*callee]);
}

Digraph Flow::graph(Calls calls) const {
  Digraph edges(survey_.routines.size());
  std::map<std::string, std::size_t> broadcasts;
  const auto broadcast = [&](const std::string& name) {
    const auto [entry, is_new] = broadcasts.try_emplace(lowercase(name), edges.size());
    if (is_new) edges.push_back(callees(0, {.sought = Sought::everyone, .trigger = name}));
    return entry->second;
  };
  const auto add = [&](std::size_t from, std::size_t to) { edges[from].push_back(to); };

  for (std::size_t i = 0; i < survey_.routines.size(); ++i) {
    const Routine& routine = survey_.routines[i];
    for (std::size_t action = 0; action < routine.readings.size(); ++action) {
      const Reading& reading = routine.readings[action];
      const bool never_holds = reading.accumulator && !reading.accumulator->holds_at_zero &&
                               !is_written(routine.block, *reading.accumulator);
      const bool is_barred = reading.conditional && calls != Calls::written && (calls == Calls::certain || never_holds);
      for (const Mention& mention : reading.mentions) {
        if (!mention.triggers() || is_barred) continue;
        if (mention.sought != Sought::everyone) {
          for (const std::size_t callee : callees(routine.block, mention)) add(i, callee);
          continue;
        }
        add(i, broadcast(mention.trigger));
        // A bare handler gets it too, unless its block has one for the name.
        if (calls != Calls::certain) add(i, broadcast(""));
      }
      if (ends_calls(i, action, calls)) break;
    }
  }
  return edges;
}

}  // namespace gentity::check
