// CTF elimination: a team wins a round by a capture, or by outliving the other. In the one-way game the teams take
// turns to attack.
#include <fmt/core.h>

#include <utility>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/capture_the_flag.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/round_cycle.hpp"
#include "games/arena/game_types/team_rounds.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

/// The numbers of the log's `CTF_ELIMINATION` lines, after those of `FlagAction`. A win is `won` plus its `WonBy`.
namespace flag_round_line {
constexpr int started = 4;
constexpr int defended = 5;
constexpr int won = 6;
constexpr int drawn = 9;
}  // namespace flag_round_line

struct OneWaySettings {
  static constexpr std::string_view part_name = "one_way_settings";

  bool on = false;
  bool was_on = false;

  void declare(Fields& fields) {
    fields.setting("elimination_ctf_oneway", on, "In CTF elimination, the teams take turns to attack.",
                   {SettingRules::announced});
    fields.state("was_on", was_on, "As of the last frame.");
  }
};

/// Nothing if both teams attack.
std::optional<Team> defending_team(const Level& level) {
  if (!level.get<OneWaySettings>(world_entity).on) return std::nullopt;
  return sides_are_swapped(level) ? Team::red : Team::blue;
}

void announce_attackers(Level& level) {
  if (const std::optional<Team> defenders = defending_team(level)) show_attacking_team(level, other_team(*defenders));
}

std::string flag_round_head(const Level& level) { return fmt::format("CTF_ELIMINATION: {}", round_number(level)); }

void log_flag_round(Level& level, int team, int what, std::string_view news) {
  print_line(level, fmt::format("{} -1 {} {}: {}", flag_round_head(level), team, what, news));
}

void log_flag_reset(Level& level, Team colour) {
  print_line(level, fmt::format("CTF: -1 {} {}: The {} flag was returned!", static_cast<int>(colour),
                                static_cast<int>(FlagAction::returned), team_in_capitals(colour)));
}

void begin_flag_round(Level& level) {
  count_starters(level);
  for (const Team colour : {Team::red, Team::blue}) recall_flag(level, colour, log_flag_reset);
  log_flag_round(level, no_team, flag_round_line::started, start_news(level));
}

/// A flag that was out at the last round's end stays away until the next begins.
void take_flag_away(Level& level, Entity player) {
  if (carried_flag(level, player)) set_carried_flag(level, player, std::nullopt);
}

void judge_flag_round(Level& level);

constexpr RoundSteps flag_round_steps{
    .judge = judge_flag_round, .prepare = take_flag_away, .begin = begin_flag_round, .announce = announce_attackers};

void judge_flag_round(Level& level) {
  std::optional<RoundWin> win = win_by_elimination(level);
  if (!win && !round_time_is_up(level)) return;
  const std::optional<Team> defenders = defending_team(level);
  if (!win) win = defenders ? RoundWin{*defenders, WonBy::defence} : win_on_time(level);
  if (win) {
    const std::string news = award_round(level, *win);
    const int what =
        win->how == WonBy::defence ? flag_round_line::defended : flag_round_line::won + static_cast<int>(win->how);
    log_flag_round(level, static_cast<int>(win->team), what, news);
  } else {
    log_flag_round(level, no_team, flag_round_line::drawn, declare_draw(level));
  }
  end_round(level, flag_round_steps);
}

void watch_flag_settings(Level& level) {
  mute_flag_returns(level, round_is_about_to_start(level));
  auto& one_way = level.get<OneWaySettings>(world_entity);
  if (!std::exchange(one_way.was_on, one_way.on)) announce_attackers(level);
}

bool may_touch_in_round(Level& level, Entity player, Team /*colour*/) {
  return current_round(level).live && player_team(level, player) != defending_team(level);
}

/// Fallen attackers do not come back, so the defenders of both teams would wait for each other until the time is up.
void flag_round_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  constexpr Time defenders_patience = 30s;
  const Round round = current_round(level);
  if (!round.live) return;
  add_ctf_goals(level, bot, goals, defending_team(level));
  if (level.now() < round.starts_at + defenders_patience) return;
  std::erase_if(goals, [](const BotGoal& goal) { return goal.role == BotRole::defender; });
}

}  // namespace

void declare_ctf_elimination(Registry& registry) {
  constexpr int number = 9;
  registry.add_settings(part<OneWaySettings>);
  GameType type = capture_the_flag(
      {.may_touch = may_touch_in_round,
       .log_head = flag_round_head,
       .log_return = log_flag_reset,
       .captured = [](Level& level, Team /*team*/) { end_round(level, flag_round_steps); },
       .defends_base = [](const Level& level, Team team) { return defending_team(level).value_or(team) == team; },
       .announces_every_taking = true});
  type.number = number;
  type.shown_as = number;
  type.name = "ctf_elimination";
  type.title = "CTF elimination";
  type.bot_goals = flag_round_goals;
  type.rounds = {.frame = watch_flag_settings, .counts_death = died_in_round, .winning_lead = [](const Level& level) {
                   return defending_team(level) ? 2 : 1;
                 }};
  add_game_type(registry, in_rounds(std::move(type), flag_round_steps));
}

}  // namespace gentity::arena
