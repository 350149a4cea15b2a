// Last man standing: one life each in a round, and a match is the best of several.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "games/et/rules.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// A team has lost once it has had nobody standing for this long.
constexpr Time time_to_lose = 3s;

std::ptrdiff_t survivors_of(const Level& level, Team team) {
  return std::ranges::count_if(players_on(level, team), [&](Entity player) { return is_standing(level, player); });
}

void clear_wins_for_new_match(Level& level) {
  if (MatchProgress& progress = progress_of(level); progress.round == 0) progress.axis_wins = progress.allied_wins = 0;
}

void count_kill(Level& level, Entity victim, const Hit& hit) {
  if (!is_playing(level) || !is_player(level, hit.attacker) || team_mates(level, victim, hit.attacker)) return;
  int& score = player_state_of(level, hit.attacker).standing.score;
  score = add_scores(score, 1);
  RoundState& round = round_of(level);
  const Team team = team_of(level, hit.attacker);
  if (round.first_blood || team == Team::spectator) return;
  round.first_blood = team;
  popup_line(level, all_clients, fmt::format("{}^7 drew first blood!", player_name(level, hit.attacker)));
}

/// A newcomer gets in only while one team has nobody else.
bool admits_newcomer(Level& level, Entity player) {
  const auto has_another_life = [&](Team team) {
    return std::ranges::any_of(players_on(level, team), [&](Entity other) {
      return other != player && participant_of(level, other).has_played;
    });
  };
  return !participant_of(level, player).has_played && (!has_another_life(axis) || !has_another_life(allies));
}

void check_survivors(Level& level) {
  RoundState& round = round_of(level);
  const std::ptrdiff_t of_axis = survivors_of(level, axis);
  const std::ptrdiff_t of_allies = survivors_of(level, allies);
  const Team weaker = of_axis < of_allies ? axis : allies;
  if (of_axis + of_allies == 0) {
    round.wiped_out_at.reset();
    for (const Entity player : players_on(level)) {
      if (!level.alive(player)) continue;
      level.log("respawn", player);
      spawn_player(level, player);
    }
  } else if (std::min(of_axis, of_allies) > 0 || players_on(level, weaker).empty()) {
    round.wiped_out_at.reset();
  } else if (!round.wiped_out_at) {
    round.wiped_out_at = level.now();
  } else if (level.now() - *round.wiped_out_at >= time_to_lose) {
    return eliminate(level, weaker);
  }

  if (!time_is_up(level)) return;
  const std::optional<Team> leader = of_axis != of_allies ? enemy_of(weaker) : round.first_blood;
  if (leader) award_round(level, *leader, time_limit_hit);
}

void settle_survival_round(Level& level) {
  MatchProgress& progress = progress_of(level);
  RoundState& round = round_of(level);
  const MatchSettings& settings = match_settings(level);
  if (winner_of(round) != Team::free) ++progress.wins_of(winner_of(round));
  const bool has_majority = std::max(progress.axis_wins, progress.allied_wins) > settings.lms_rounds / 2;
  if (!has_majority && progress.round + 1 < settings.lms_rounds && !recorded_outcome(level))
    return set_round(level, progress.round + 1);

  const int lead = progress.axis_wins - progress.allied_wins;
  round.match_winner = recorded_outcome(level) ? winner_of(round) : lead > 0 ? axis : lead < 0 ? allies : Team::free;
  set_round(level, 0);
  progress.match = progress.match + 1 < settings.lms_matches ? progress.match + 1 : 0;
}

void leave_survival_round(Level& level) {
  if (!round_of(level).match_winner) return request_restart(level, Restart::next_round);
  if (!match_of(level).hosted) return;
  progress_of(level).match == 0 ? request_next_map(level) : request_restart(level, Restart::new_match);
}

}  // namespace

Map map_for_game_type(const Map& map, std::span<const KeyValue> settings) {
  int number = 0;
  for (const auto& [name, value] : settings) {
    if (equal_ignoring_case(name, game_type_setting)) number = leading_int(value);
  }
  const std::optional<GameFile>& script = map.data().content().lms_script;
  if (number != stock_type::last_man_standing || !script || script->bytes.empty()) return map;
  return map.with_script(script->bytes, script->name);
}

void declare_last_man_standing(Registry& registry) {
  GameType type = objective_round("lms", "last man standing");
  type.scores_kills = false;
  type.start = clear_wins_for_new_match;
  type.frame = check_survivors;
  type.kill = count_kill;
  type.respawn = admits_newcomer;
  add_stock_game_type(registry, std::move(type),
                      {.number = stock_type::last_man_standing,
                       .has_waves = false,
                       .has_experience = false,
                       .has_medals = false,
                       .has_rounds = true,
                       .settle = settle_survival_round,
                       .move_on = leave_survival_round});
}

}  // namespace gentity::et
