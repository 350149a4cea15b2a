// Stopwatch: the teams attack in turn, and the second has only the time that the first took.
#include <fmt/core.h>

#include "engine/level/match/match_rules.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

std::string clock_text(Time time) { return fmt::format("{}:{:02}", time / 60s, time / 1s % 60); }

void set_the_clock(Level& level) {
  MatchProgress& progress = progress_of(level);
  if (progress.round == 0) progress.next_time_limit = 0;
  if (progress.next_time_limit <= 0) return;
  round_of(level).set_time_limit = from_minutes(progress.next_time_limit);
}

bool attackers_won(const RoundState& round) { return winner_of(round) == enemy_of(round.defender.value_or(axis)); }

Time time_taken(const Level& level) { return std::max(round_of(level).end_time - round_start(level), 1ms); }

void settle_first_round(Level& level) {
  const Time clock = attackers_won(round_of(level)) ? time_taken(level) : time_limit(level);
  progress_of(level).next_time_limit = as_minutes(clock);
  set_round(level, 1);
  swap_sides_at_restart(level);
  level.log("clock_set", {}, clock_text(clock));
  print_to(level, all_clients, fmt::format("^3>>> Clock set to: ^7{}\n\n", clock_text(clock)));
}

void settle_stopwatch_round(Level& level) {
  RoundState& round = round_of(level);
  // A mod that ends the match ends it in the first round too.
  if (progress_of(level).round == 0 && !recorded_outcome(level)) return settle_first_round(level);
  round.match_winner = winner_of(round);
  set_round(level, 0);
  if (match_settings(level).stopwatch_swaps_twice) swap_sides_at_restart(level);
  const std::string limit = clock_text(time_limit(level));
  print_to(level, all_clients,
           attackers_won(round) ? fmt::format("^3>>> Objective reached at ^7{}^3 (original: ^7{}^3)\n\n",
                                              clock_text(time_taken(level)), limit)
                                : fmt::format("^3>>> Objective NOT reached in time (^7{}^3)\n\n", limit));
}

/// As on the stock server, it is the rotation that has to bring the same map again.
void leave_stopwatch_round(Level& level) {
  if (match_of(level).hosted) return request_next_map(level);
  if (!round_of(level).match_winner) request_restart(level, Restart::next_round);
}

}  // namespace

void declare_stopwatch(Registry& registry) {
  GameType type = objective_round("stopwatch", "stopwatch");
  type.start = set_the_clock;
  add_stock_game_type(registry, std::move(type),
                      {.number = stock_type::stopwatch,
                       .has_medals = false,
                       .has_rounds = true,
                       .settle = settle_stopwatch_round,
                       .move_on = leave_stopwatch_round});
}

}  // namespace gentity::et
