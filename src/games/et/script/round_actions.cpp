// Actions that set up the round, report on it and end it.
#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/objectives/objective_list.hpp"
#include "games/et/player.hpp"
#include "games/et/round.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/numbers.hpp"
#include "games/et/shown/popups.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// In 2.60 `wm_set_main_objective` does nothing.
constexpr Editions publishes_main_objective = only_legacy;

Team team_argument(const ActionCall& call) { return call.integer("TEAM") == 0 ? axis : allies; }

/// Checks TEAM for the actions that take any number but 0 as the Allies.
void check_lenient_team(ActionArguments& all, const ActionArgument& team) {
  if (team.integer != 0 && team.integer != 1)
    all.warn(fmt::format("the team is 0 (Axis) or 1 (Allies), not {}", team.integer));
}

/// The game makes milliseconds by appending zeros to the text, so a fraction spoils it.
Time parse_wave_period(const std::string& seconds) { return Time(leading_int(seconds + "000")); }

void check_wave_period(ActionArguments& all, const ActionArgument& seconds) {
  const Time period = parse_wave_period(seconds.text);
  if (period <= 0ms) {
    all.refuse("the period must be at least 1 second");
  } else if (period.count() != std::int64_t{seconds.integer} * 1000) {
    all.warn(fmt::format("it takes whole seconds; the game reads this as {} ms", period.count()));
  }
}

template <Team team>
ActionResult set_wave_period(const ActionCall& call) {
  round_of(call.level).side(team).wave_period = parse_wave_period(call.text("SECONDS"));
  return ActionResult::finishes;
}

ActionResult limit_time(const ActionCall& call) {
  set_time_limit(call.level, call.real("MINUTES"));
  return ActionResult::finishes;
}

ActionResult set_winner(const ActionCall& call) {
  const int number = call.integer("WINNER");
  RoundState& round = round_of(call.level);
  if (round.intermission) return ActionResult::finishes;
  round.winner = number < 0 ? Team::free : number == 0 ? axis : allies;
  call.level.log("winner", call.self, side_name(*round.winner));
  return ActionResult::finishes;
}

ActionResult set_defender(const ActionCall& call) {
  const Team team = team_argument(call);
  RoundState& round = round_of(call.level);
  if (round.intermission) return ActionResult::finishes;
  round.defender = team;
  set_info_key(call.level, configstring::map_info, "d", team == axis ? "0" : "1");
  return ActionResult::finishes;
}

ActionResult end_the_round(const ActionCall& call) {
  report_objective_won(call.level, call.self);
  return ActionResult::finishes;
}

ActionResult count_objectives(const ActionCall& call) {
  const int count = call.integer("NUMBER_OF_OBJECTIVES");
  round_of(call.level).objective_count = count;
  set_info_key(call.level, configstring::map_info, "o", std::to_string(count));
  return ActionResult::finishes;
}

ActionResult mark_objective(const ActionCall& call) {
  show_objective_status(call.level, call.self, call.integer("OBJECTIVE"), team_argument(call),
                        static_cast<ObjectiveStatus>(call.integer("STATUS")));
  return ActionResult::finishes;
}

/// Older scripts give a number as the target, which the game ignores.
ActionResult set_main_objective(const ActionCall& call) {
  if (!publishes_main_objective(call.level) || !call.is_given("TEAM")) return ActionResult::finishes;
  const std::string& target = call.text("TARGET");
  if (call.level.named(target).empty()) return ActionResult::finishes;
  for (const Entity entity : call.level.entities()) {
    if (call.level.classname(entity) == "trigger_objective_info" &&
        equal_ignoring_case(call.level.target(entity), target)) {
      const Team team = team_argument(call);
      round_of(call.level).side(team).main_objective = target;
      set_configstring(call.level,
                       team == axis ? configstring::main_axis_objective : configstring::main_allied_objective,
                       std::to_string(fixed_number(call.level, entity)));
    }
  }
  return ActionResult::finishes;
}

ActionResult choose_spawn_area(const ActionCall& call) {
  const Team team = team_argument(call);
  const std::string& description = call.text("DESCRIPTION");
  // The action may block for the whole round, so it searches again only when the entity it found no longer matches.
  Entity& named = call.own.progress.awaited;
  if (call.first_try || !has_message(call.level, named, description))
    named = first_with_message(call.level, description);
  if (!named) call.not_found("DESCRIPTION");
  const AutoSpawnResult result = set_auto_spawn(call.level, named, team);
  if (result == AutoSpawnResult::not_an_area && call.first_try) {
    call.report(hides_spawn_area(fmt::format("a {}", call.level.classname(named)), description));
  }
  if (result != AutoSpawnResult::set) return ActionResult::blocks;
  if (call.level.logging()) call.level.log("autospawn", call.self, fmt::format("{}: {}", side_name(team), description));
  return ActionResult::finishes;
}

ActionResult set_charge_factor(const ActionCall& call) {
  if (!call.is_given("CLASS")) return ActionResult::finishes;
  round_of(call.level).side(team_argument(call)).charge_factors.at(call.integer("CLASS")) =
      std::clamp(call.real("FACTOR"), 0.0F, 1.0F);
  return ActionResult::finishes;
}

void check_charge_factor(ActionArguments& all, const ActionArgument& factor) {
  if (factor.real < 0 || factor.real > 1) all.warn("the factor is held between 0 and 1");
}

ActionParameter player_class() {
  std::vector<ActionKeyword> words;
  for (const char* name : {"soldier", "medic", "engineer", "fieldops", "covertops"}) {
    words.push_back({.word = name, .code = static_cast<int>(class_named(name).value())});
  }
  words.push_back({.word = "lieutenant", .code = static_cast<int>(PlayerClass::field_ops)});
  ActionParameter parameter = arg::choice("CLASS", std::move(words));
  parameter.forgives_unknown_word = true;
  return parameter;
}

ActionResult set_command_post(const ActionCall& call) {
  round_of(call.level).side(team_argument(call)).has_command_post = call.integer("BUILT") != 0;
  return ActionResult::finishes;
}

template <bool RoundState::* allowed>
ActionResult allow(const ActionCall& call) {
  const std::string word = lowercase(call.text("ALLOWED"));
  round_of(call.level).*allowed = word == "yes" || word == "on" || call.integer("ALLOWED") != 0;
  return ActionResult::finishes;
}

ActionResult announce_text(const ActionCall& call) {
  if (round_of(call.level).intermission) return ActionResult::finishes;
  announce(call.level, call.self, call.text("TEXT"), call.integer_or("ICON", announcement_icon));
  return ActionResult::finishes;
}

ActionResult speak_to_team(const ActionCall& call) {
  const Team team = team_argument(call);
  if (!is_playing(call.level)) return ActionResult::finishes;
  if (const Entity event =
          event_for_all(call.level, Event::global_team_sound, call.level.sound_index(call.text("SOUND")))) {
    call.level.net(event).team = static_cast<std::uint8_t>(team);
  }
  return ActionResult::finishes;
}

ActionResult add_standing_order(const ActionCall& call) {
  constexpr std::size_t most_orders = 16;
  RoundState& round = round_of(call.level);
  std::vector<std::string>& orders = round.side(team_argument(call)).standing_orders;
  const std::string& sound = call.text("SOUND");
  if (is_playing(call.level) && orders.size() < most_orders && std::ranges::find(orders, sound) == orders.end()) {
    call.level.sound_index(sound);
    orders.push_back(sound);
  }
  return ActionResult::finishes;
}

ActionResult remove_standing_order(const ActionCall& call) {
  std::erase(round_of(call.level).side(team_argument(call)).standing_orders, call.text("SOUND"));
  return ActionResult::finishes;
}

ActionResult speak_stock_line(const ActionCall& call) {
  if (round_of(call.level).intermission) return ActionResult::finishes;
  const Team team = team_argument(call);
  call.level.log("voice", call.self, fmt::format("{}: {}", side_name(team), call.text("VOICE")));
  for_each_player(call.level, [&](Entity player, const Client& client) {
    if (client.team == team)
      send_command(call.level, player, fmt::format("vschat {} {}", player.slot, call.integer("VOICE")));
  });
  return ActionResult::finishes;
}

ActionParameter stock_line() {
  std::vector<ActionKeyword> words;
  // Clients know each by its place in this list.
  for (const char* name :
       {"SYS_NeedMedic", "SYS_NeedEngineer", "SYS_NeedLT", "SYS_NeedCovertOps", "SYS_MenDown", "SYS_ObjCaptured",
        "SYS_ObjLost", "SYS_ObjDestroyed", "SYS_ConstructComplete", "SYS_ConstructFailed", "SYS_Destroyed"}) {
    words.push_back({.word = name, .code = static_cast<int>(words.size())});
  }
  return arg::choice("VOICE", std::move(words));
}

}  // namespace

std::vector<ActionDefinition> round_actions() {
  using namespace arg;
  const ActionParameter team = checked(integer("TEAM"), check_lenient_team);
  const ActionParameter strict_team = integer("TEAM", {0, 1});
  const ActionParameter period = checked(text("SECONDS"), check_wave_period);
  constexpr IntRange objectives{1, most_objectives};
  return {
      {"wm_axis_respawntime",
       {period},
       set_wave_period<axis>,
       "Sets the time between the Axis' waves, in whole seconds."},
      {"wm_allied_respawntime", {period}, set_wave_period<allies>, "The same for the Allies."},
      {"wm_set_round_timelimit", {real("MINUTES")}, limit_time, "Sets the time limit."},
      {"wm_setwinner",
       {integer("WINNER", {-1, 1})},
       set_winner,
       "Says which team wins if the round ends now. With -1 it plays on past the time limit."},
      {"wm_set_defending_team", {strict_team}, set_defender, "Says which team defends, for stopwatch scoring."},
      {"wm_endround", {}, end_the_round, "Ends the round. The handler carries on."},
      {"wm_number_of_objectives",
       {integer("NUMBER_OF_OBJECTIVES", objectives)},
       count_objectives,
       "Says how many objectives players are shown."},
      {"wm_objective_status",
       {integer("OBJECTIVE", objectives), team, integer("STATUS", {0, 2})},
       mark_objective,
       "Shows an objective to a team as open (0), done (1) or failed (2)."},
      {"wm_set_main_objective",
       {optional(text("TARGET")), optional(team), ignored()},
       set_main_objective,
       "In ET: Legacy, marks the objective trigger that has this `target` for a team. In 2.60 it does nothing."},
      {"setautospawn",
       {reference("DESCRIPTION", ReferenceKind::spawn_area), team},
       choose_spawn_area,
       "Makes a `team_WOLF_objective` the team's default spawn area. It takes the first entity with that message, and "
       "blocks until that is a spawn area.",
       Blocking::may_block},
      {"setchargetimefactor",
       {team, player_class(), checked(real("FACTOR"), check_charge_factor)},
       set_charge_factor,
       "Scales the time that a class's charge bar takes to fill, by a factor from 0 to 1."},
      {"sethqstatus", {strict_team, integer("BUILT")}, set_command_post, "Says whether a team has its command post."},
      {"allowtankenter",
       {text("ALLOWED")},
       allow<&RoundState::tanks_can_be_entered>,
       "Lets players mount vehicles' guns if it is `yes`, `on` or a number other than 0."},
      {"allowtankexit", {text("ALLOWED")}, allow<&RoundState::tanks_can_be_left>, "The same for leaving them."},
      {"wm_announce", {text("TEXT")}, announce_text, "Shows a message to everyone. More than one word needs quotes."},
      {"wm_announce_icon",
       {integer_by_edition("ICON", {.v2_60 = {0, 7}, .legacy = {0, 14}}), text("TEXT")},
       announce_text,
       "The same with an icon."},
      {"wm_teamvoiceannounce", {team, text("SOUND")}, speak_to_team, "Plays a sound to one team."},
      {"wm_addteamvoiceannounce",
       {team, text("SOUND")},
       add_standing_order,
       "Adds a sound to the at most 16 that players hear when they join the team."},
      {"wm_removeteamvoiceannounce", {team, text("SOUND")}, remove_standing_order, "Takes it out again."},
      {"wm_voiceannounce",
       {strict_team, stock_line()},
       speak_stock_line,
       "Plays one of the game's own messages to a team."},
  };
}

}  // namespace gentity::et
