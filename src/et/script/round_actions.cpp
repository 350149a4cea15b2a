// Actions that set up the round, report on it and end it.
#include <fmt/core.h>

#include <utility>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/classes/spawn_spots.hpp"
#include "et/common_keys.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/call.hpp"
#include "et/team.hpp"

namespace gentity::et {
namespace {

/// For the actions to which any number but 0 means the Allies.
Team lenient_team(const Call& call, std::size_t index) { return call.integer(index) == 0 ? axis : allies; }

template <Team team>
Step set_wave_period(const Call& call) {
  // The game makes milliseconds by appending zeros to the text, so a fraction spoils it.
  const Time period(leading_int(call.word(0) + "000"));
  if (period <= 0ms) call.refuse("the period must be at least 1 second");
  if (period.count() != std::int64_t{call.integer(0)} * 1000) {
    call.warn("script-argument", fmt::format("it takes whole seconds; the game reads this as {} ms", period.count()));
  }
  round_of(call.level).side(team).wave_period = period;
  return Step::finishes;
}

Step limit_time(const Call& call) {
  set_time_limit(call.level, call.real(0));
  return Step::finishes;
}

Step set_winner(const Call& call) {
  const int number = call.integer(0, "the winner", -1, 1);
  Round& round = round_of(call.level);
  if (round.intermission) return Step::finishes;
  round.winner = number < 0 ? Team::free : call.team(0);
  call.level.log("winner", call.self, side_name(*round.winner));
  return Step::finishes;
}

Step set_defender(const Call& call) {
  const Team team = call.team(0);
  if (Round& round = round_of(call.level); !round.intermission) round.defender = team;
  return Step::finishes;
}

Step end_the_round(const Call& call) {
  end_round(call.level, call.self, "script");
  return Step::finishes;
}

Step set_objective_count(const Call& call) {
  round_of(call.level).objective_count = call.integer(0, "the number of objectives", 1, most_objectives);
  return Step::finishes;
}

Step set_objective_status(const Call& call) {
  constexpr auto words = std::to_array<std::string_view>({"open", "done", "failed"});
  const int number = call.integer(0, "the objective", 1, most_objectives);
  const Team team = lenient_team(call, 1);
  const int given = call.integer(2, "the status", 0, 2);
  const auto status = static_cast<ObjectiveStatus>(given);
  if (std::exchange(round_of(call.level).side(team).objectives.at(number - 1), status) != status) {
    call.level.log("objective", call.self, fmt::format("{} {} for the {}", number, words.at(given), side_name(team)));
  }
  return Step::finishes;
}

/// Older scripts give a number here, which means nothing.
Step set_main_objective(const Call& call) {
  if (call.size() < 2 || call.level.named(call.word(0)).empty()) return Step::finishes;
  for (const Entity entity : call.level.entities()) {
    if (call.level.classname(entity) == "trigger_objective_info" &&
        equal_ignoring_case(call.level.target(entity), call.word(0))) {
      round_of(call.level).side(lenient_team(call, 1)).main_objective = call.word(0);
    }
  }
  return Step::finishes;
}

Step choose_spawn_area(const Call& call) {
  const Team team = lenient_team(call, 1);
  // It may be tried in every frame of the round, so it searches only when what it has found will no longer do.
  Entity& named = call.own.progress.awaited;
  if (call.first_try || !has_message(call.level, named, call.word(0)))
    named = first_with_message(call.level, call.word(0));
  if (!named) call.not_found("team_WOLF_objective with the description", call.word(0));
  const AutoSpawn result = set_auto_spawn(call.level, named, team);
  if (result == AutoSpawn::not_an_area && call.first_try) {
    call.warn(
        "script-blocks-for-ever",
        fmt::format("an entity that is no spawn area has the message {} and comes first, so the handler stops here",
                    in_quotes(call.word(0))));
  }
  if (result != AutoSpawn::set) return Step::blocks;
  if (call.level.logging())
    call.level.log("autospawn", call.self, fmt::format("{}: {}", side_name(team), call.word(0)));
  return Step::finishes;
}

Step set_charge_factor(const Call& call) {
  const float factor = std::clamp(call.real(2), 0.0F, 1.0F);
  if (factor != call.real(2)) call.warn("script-argument", "the factor is held between 0 and 1");
  if (const auto player_class = call.is(1, "lieutenant") ? PlayerClass::field_ops : class_named(call.word(1))) {
    round_of(call.level).side(lenient_team(call, 0)).charge_factors.at(static_cast<std::size_t>(*player_class)) =
        factor;
  }
  return Step::finishes;
}

Step set_command_post(const Call& call) {
  round_of(call.level).side(call.team(0)).has_command_post = call.integer(1) != 0;
  return Step::finishes;
}

template <bool Round::* allowed>
Step allow(const Call& call) {
  round_of(call.level).*allowed = call.is(0, "yes") || call.is(0, "on") || call.integer(0) != 0;
  return Step::finishes;
}

Step announce_word(const Call& call, std::size_t index) {
  const std::string& text = call.word(index);
  if (!round_of(call.level).intermission) announce(call.level, call.self, text);
  return Step::finishes;
}

Step announce_with_icon(const Call& call) {
  constexpr int last_icon = 7;
  std::ignore = call.integer(0, "the icon", 0, last_icon);
  return announce_word(call, 1);
}

Step speak_to_team(const Call& call) {
  const Team team = lenient_team(call, 0);
  const int sound = call.level.sound_index(call.word(1));
  if (round_of(call.level).intermission) return Step::finishes;
  if (const Entity event =
          call.level.temp_entity(call.level.shared(call.self).origin, Event::global_team_sound, sound)) {
    call.level.shared(event).server_flags |= server_flag::broadcast;
    call.level.net(event).generic1 = static_cast<std::uint8_t>(team);
  }
  return Step::finishes;
}

Step add_standing_order(const Call& call) {
  constexpr std::size_t most_orders = 16;
  Round& round = round_of(call.level);
  std::vector<std::string>& orders = round.side(lenient_team(call, 0)).standing_orders;
  const std::string& sound = call.word(1);
  if (!round.intermission && orders.size() < most_orders && std::ranges::find(orders, sound) == orders.end()) {
    orders.push_back(sound);
  }
  return Step::finishes;
}

Step remove_standing_order(const Call& call) {
  std::erase(round_of(call.level).side(lenient_team(call, 0)).standing_orders, call.word(1));
  return Step::finishes;
}

Step speak_stock_line(const Call& call) {
  constexpr auto lines = std::to_array<std::string_view>(
      {"sys_needmedic", "sys_needengineer", "sys_needlt", "sys_needcovertops", "sys_mendown", "sys_objcaptured",
       "sys_objlost", "sys_objdestroyed", "sys_constructcomplete", "sys_constructfailed", "sys_destroyed"});
  const Team team = call.team(0);
  if (std::ranges::find(lines, lowercase(call.word(1))) == lines.end())
    call.refuse("unknown voice " + in_quotes(call.word(1)));
  if (!round_of(call.level).intermission)
    call.level.log("voice", call.self, fmt::format("{}: {}", side_name(team), call.word(1)));
  return Step::finishes;
}

constexpr auto actions = std::to_array<Implementation>({
    {"wm_axis_respawntime", set_wave_period<axis>},
    {"wm_allied_respawntime", set_wave_period<allies>},
    {"wm_set_round_timelimit", limit_time},
    {"wm_setwinner", set_winner},
    {"wm_set_defending_team", set_defender},
    {"wm_endround", end_the_round},
    {"wm_number_of_objectives", set_objective_count},
    {"wm_objective_status", set_objective_status},
    {"wm_set_main_objective", set_main_objective},
    {"setautospawn", choose_spawn_area},
    {"setchargetimefactor", set_charge_factor},
    {"sethqstatus", set_command_post},
    {"allowtankenter", allow<&Round::tanks_can_be_entered>},
    {"allowtankexit", allow<&Round::tanks_can_be_left>},
    {"wm_announce", [](const Call& call) { return announce_word(call, 0); }},
    {"wm_announce_icon", announce_with_icon},
    {"wm_teamvoiceannounce", speak_to_team},
    {"wm_addteamvoiceannounce", add_standing_order},
    {"wm_removeteamvoiceannounce", remove_standing_order},
    {"wm_voiceannounce", speak_stock_line},
});

}  // namespace

std::span<const Implementation> round_actions() { return actions; }

}  // namespace gentity::et
