// Elimination: a team wins a round by outliving the other, and the match by two rounds.
#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/round_cycle.hpp"
#include "games/arena/game_types/team_rounds.hpp"
#include "gentity/arena.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

/// The numbers of the log's `ELIMINATION` lines. A win is `won` plus its `WonBy`.
namespace elimination_line {
constexpr int started = 0;
constexpr int won = 1;
constexpr int drawn = 4;
}  // namespace elimination_line

void log_elimination(Level& level, int team, int what, std::string_view news) {
  print_line(level, fmt::format("ELIMINATION: {} {} {}: {}", round_number(level), team, what, news));
}

void begin_elimination_round(Level& level) {
  count_starters(level);
  log_elimination(level, no_team, elimination_line::started, start_news(level));
}

void judge_elimination(Level& level);

constexpr RoundSteps elimination_steps{.judge = judge_elimination, .begin = begin_elimination_round};

void judge_elimination(Level& level) {
  std::optional<RoundWin> win = win_by_elimination(level);
  if (!win && !round_time_is_up(level)) return;
  if (!win) win = win_on_time(level);
  if (win) {
    const std::string news = award_round(level, *win);
    log_elimination(level, static_cast<int>(win->team), elimination_line::won + static_cast<int>(win->how), news);
  } else {
    log_elimination(level, no_team, elimination_line::drawn, declare_draw(level));
  }
  end_round(level, elimination_steps);
}

/// The teams swap ends each round.
Entity spawn_at_this_rounds_end(Level& level, Entity player, bool first) {
  const Team team = player_team(level, player);
  return team_spawn_point(level, player, sides_are_swapped(level) ? other_team(team) : team, first);
}

}  // namespace

void declare_elimination(Registry& registry) {
  constexpr int number = 8;
  declare_round_cycle(registry);
  declare_team_rounds(registry);
  add_game_type(registry,
                in_rounds({.number = number,
                           .name = "elimination",
                           .map_key = "elimination",
                           .teams = true,
                           .limit = "capturelimit",
                           .shown_as = number,
                           .spawn_point = spawn_at_this_rounds_end,
                           .team_items = {.spawn = spawn_flag_or_stand, .base = flag_base},
                           .rounds = {.counts_death = died_in_round, .winning_lead = [](const Level&) { return 2; }}},
                          elimination_steps));
}

}  // namespace gentity::arena
