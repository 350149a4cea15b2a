#include "round.hpp"

#include <algorithm>

#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/queries.hpp"
#include "nav/navigator.hpp"
#include "plan/engineering.hpp"

namespace gentity::mistakes {
namespace {

/// Longer than a script usually takes to reply to a deed.
constexpr Time reply_time = 6s;
constexpr Time longest_delay = 60s;
constexpr Time idle_time = 150s;
/// A dropped objective goes home after 30 s.
constexpr Time return_time = 31s;
constexpr Time longest_escort = 300s;
constexpr int crushing_damage = 10'000;

LevelOptions round_options(std::set<int>& lines_run) {
  return {.settings = {{"g_userTimeLimit", "600"}}, .event_log = [&lines_run](const LogEvent& event) {
            if (event.line != 0) lines_run.insert(event.line);
          }};
}

int position_in_map(const Level& level, Entity entity) { return record_of(level, entity).map_index; }

bool is_there(const Level& level, Entity entity) {
  return level.alive(entity) && level.shared(entity).link.linked && et::is_in_play(level, entity);
}

}  // namespace

Round::Round(const Map& map, std::shared_ptr<const nav::Graph> graph, std::set<int>& lines_run)
    : graph_(std::move(graph)),
      play_(map, round_options(lines_run),
            {.travel = plan::Travel::teleport, .limits = {.level_time = std::chrono::hours(5)}}),
      axis_player_(play_.join({.team = et::axis, .player_class = "engineer"})),
      allied_player_(play_.join({.team = et::allies, .player_class = "engineer"})) {
  play_.play(reply_time);
}

Entity Round::player_of(Team team) const { return team == et::axis ? axis_player_ : allied_player_; }

std::string Round::winner() const {
  const std::optional<GameOutcome> outcome = rules_of(level()).outcome(level());
  return outcome ? std::string(outcome->winner) : "";
}

std::vector<Round::Choice> Round::choices_in_play(Team team) const {
  const Level& level = this->level();
  const Entity player = player_of(team);
  const bool is_carrying = et::carries_objective(level, player);
  std::vector<Choice> choices;
  const auto offer = [&](Verb verb, Entity subject, Entity place) {
    const int position = position_in_map(level, subject);
    if (position >= 0 && (!place || is_there(level, place)))
      choices.push_back({{verb, team, position}, subject, place});
  };
  const auto can_harm = [&](Entity target) {
    return level.has(target, Trait::damageable) && level.health(target) > 0 &&
           et::why_harmless(level, target, {.attacker = player, .inflictor = player, .means = Means::dynamite}).empty();
  };
  for (const et::Objective& objective : et::objectives(level)) {
    const Entity entity = objective.entity;
    const bool is_own = objective.team == team;
    if (objective.kind == et::ObjectiveKind::checkpoint) {
      if (!is_own) offer(Verb::capture, entity, entity);
    } else if (objective.kind == et::ObjectiveKind::carried) {
      if (!is_own && objective.on_stand && !is_carrying) offer(Verb::steal, entity, entity);
      if (is_own && objective.carrier) offer(Verb::kill_carrier, entity, {});
    } else if (objective.trigger) {
      if (is_own && objective.stages_built < objective.stages) offer(Verb::build, entity, objective.trigger);
      const bool stands = objective.kind == et::ObjectiveKind::demolition
                              ? is_there(level, entity)
                              : et::is_vulnerable_construction(level, entity);
      if (!is_own && stands) offer(Verb::destroy, entity, objective.trigger);
    }
  }
  for (const Entity entity : level.entities()) {
    const std::string_view classname = level.classname(entity);
    if (classname.starts_with("trigger_flagonly") && is_carrying) offer(Verb::deliver, entity, entity);
    if (classname == "func_invisible_user" || classname == "func_button") offer(Verb::activate, entity, entity);
    if (et::admits(level, entity, player)) offer(Verb::stand_in, entity, entity);
    const bool is_scripted_breakable = classname == "func_explosive" && !et::objective_trigger_of(level, entity) &&
                                       et::script_status(level, entity).block != nullptr;
    if ((classname == "script_mover" || is_scripted_breakable) && can_harm(entity))
      offer(Verb::destroy, entity, entity);
  }
  return choices;
}

std::vector<Round::Choice> Round::reachable(std::vector<Choice> choices, Team team) const {
  if (choices.empty()) return choices;
  const nav::Navigator navigator(graph_, nav::gate_state(*graph_, level(), team));
  const nav::NodeSet reached = navigator.reach(nav::spawn_points(level(), team));
  std::erase_if(choices, [&](const Choice& choice) {
    return choice.place && !navigator.reaches(reached, nav::goal_of(level(), choice.place));
  });
  return choices;
}

std::vector<Step> Round::choices(Team team) const {
  std::vector<Step> steps;
  for (const Choice& choice : reachable(choices_in_play(team), team)) steps.push_back(choice.step);
  return steps;
}

std::optional<Round::Choice> Round::find(const Step& step) const {
  std::vector<Choice> choices = choices_in_play(step.team);
  std::erase_if(choices,
                [&](const Choice& each) { return each.step.verb != step.verb || each.step.subject != step.subject; });
  choices = reachable(std::move(choices), step.team);
  return choices.empty() ? std::nullopt : std::optional(choices.front());
}

std::vector<int> Round::spawns() const {
  std::vector<int> positions;
  for (const Team team : {et::axis, et::allies}) {
    for (const Entity spot : nav::spawn_entities(level(), team)) positions.push_back(position_in_map(level(), spot));
    for (const Entity entity : level().entities()) {
      const auto* area = level().find<et::SpawnArea>(entity);
      if (area != nullptr && area->owner == team && et::is_in_play(level(), entity)) {
        positions.push_back(position_in_map(level(), entity));
      }
    }
    positions.push_back(-1);
  }
  return positions;
}

void Round::stay_while_it_moves(Entity trigger) {
  Vec3 place = level().shared(trigger).origin;
  Time moved_at = level().now();
  play_.play_until(longest_escort, [&] {
    if (!level().alive(trigger) || !winner().empty()) return true;
    if (std::exchange(place, level().shared(trigger).origin) != place) moved_at = level().now();
    return level().now() - moved_at > reply_time;
  });
}

/// True also if the player cannot get down there.
bool Round::gets_out_after_drop(plan::Actor& actor, const Step& step) {
  bool has_landed = false;
  try {
    actor.go_to(step.ledge);
    actor.walk_to(step.landing, longest_delay);
    has_landed = true;
    actor.walk_to(step.ledge, longest_escort);
    return true;
  } catch (const plan::UnmetExpectation&) {
    return !has_landed;
  }
}

void Round::act(plan::Actor& actor, const Step& step, Entity subject) {
  switch (step.verb) {
    case Verb::build: return plan::build(actor, subject);
    // This damage acts as armed dynamite does, and saves its 30 s.
    case Verb::destroy:
      return play_.level().apply(input::Damage{subject, crushing_damage, actor.self(), Means::dynamite});
    case Verb::capture:
    case Verb::deliver: return actor.touch(subject);
    case Verb::steal: return actor.pick_up(subject);
    case Verb::activate: return actor.activate(subject);
    case Verb::kill_carrier:
      play_.level().apply(input::ClientCommand{static_cast<int>(player_of(et::enemy_of(step.team)).slot), "kill"});
      return play_.play(return_time);
    case Verb::stand_in:
      actor.go_to(actor.controls().home);
      actor.escort(subject);
      return step.hurry ? play_.play(*step.hurry) : stay_while_it_moves(subject);
    case Verb::idle:
    case Verb::drop: return;
  }
}

bool Round::perform(const Step& step) {
  if (step.verb == Verb::idle) {
    play_.play_until(idle_time, [this] { return !winner().empty(); });
    return true;
  }
  plan::Actor actor(play_, player_of(step.team));
  play_.level().apply(input::Condition{.client = actor.client(), .god = true});
  if (step.verb == Verb::drop) return gets_out_after_drop(actor, step);

  std::optional<Choice> choice = find(step);
  for (Time waited{}; !choice && waited < longest_delay && winner().empty(); waited += reply_time) {
    play_.play(reply_time);
    choice = find(step);
  }
  if (!choice) return false;
  bool is_done = true;
  try {
    act(actor, step, choice->subject);
  } catch (const plan::UnmetExpectation&) {
    if (play_.fatal_fault()) throw;
    is_done = false;
  }
  // A player who stayed would be in the way of the next step, or would take the flag pole back at once.
  actor.go_to(actor.controls().home);
  if (step.verb != Verb::stand_in || !step.hurry) play_.play(step.hurry.value_or(reply_time));
  return is_done;
}

}  // namespace gentity::mistakes
