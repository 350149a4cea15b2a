#include "tools/playtest/match_end.hpp"

#include "engine/level/level_access.hpp"
#include "games/arena/settings.hpp"
#include "gentity/et/match.hpp"
#include "gentity/game_type.hpp"
#include "tools/playtest/play_observer.hpp"

namespace gentity::playtest {
namespace {

using std::chrono::minutes;

constexpr Time usual_arena_match = minutes(10);
constexpr Time usual_et_round = minutes(30);
constexpr Time longest_overtime = minutes(10);
/// For a script that keeps raising its limit, or rounds that never decide the match.
constexpr Time longest_match = minutes(180);

std::optional<std::string> leader_of(const Level& level) {
  if (game_type(level).teams) {
    const int lead = team_score(level, Team::red) - team_score(level, Team::blue);
    return lead == 0 ? std::nullopt : std::optional(team_name(level, lead > 0 ? Team::red : Team::blue));
  }
  const std::vector<Entity> ranked = ranked_players(level);
  if (ranked.empty() || (ranked.size() > 1 && player_score(level, ranked[0]) == player_score(level, ranked[1]))) {
    return std::nullopt;
  }
  return std::string(player_name(level, ranked[0]));
}

}  // namespace

Time stop_time(const Level& level, std::optional<Time> seconds) {
  const Time start = clock_of(level).start;
  if (seconds) return start + *seconds;
  const bool is_et = level.map().game() == GameKind::et;
  const Time limit = is_et ? et::match_status(level).time_limit : minutes(arena::arena_settings(level).time_limit);
  const Time length = limit > 0ms ? limit + longest_overtime : is_et ? usual_et_round : usual_arena_match;
  return std::min((is_et ? round_start(level) : start) + length, start + longest_match);
}

GameOutcome final_outcome(const Level& level) {
  if (std::optional<GameOutcome> outcome = match_outcome(level)) return *outcome;
  if (level.map().game() == GameKind::et) return {std::string(no_winner), "unfinished", level.now()};
  const std::optional<std::string> leader = leader_of(level);
  return {leader.value_or(std::string(no_winner)), leader ? "lead" : "tie", level.now()};
}

}  // namespace gentity::playtest
