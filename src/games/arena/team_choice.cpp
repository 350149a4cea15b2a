#include "games/arena/team_choice.hpp"

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"

namespace gentity::arena {
namespace {

constexpr Time between_team_changes = 5s;

struct TeamWish {
  Team team = Team::free;  ///< `Team::free` asks to play on any.
  Watching watching = Watching::freely;
};

TeamWish wish_named(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "red" || name == "r") return {Team::red};
  if (name == "blue" || name == "b") return {Team::blue};
  if (name == "follow1") return {Team::spectator, Watching::first_player};
  if (name == "follow2") return {Team::spectator, Watching::second_player};
  if (name == "score" || name == "scoreboard") return {Team::spectator, Watching::scoreboard};
  const bool watches = name == "spectator" || name == "s" || name.starts_with("score") || name.starts_with("follow");
  return {watches ? Team::spectator : Team::free};
}

/// How many more red has than blue, without the player.
int red_surplus(Level& level, Entity player) {
  const Team own = player_team(level, player);
  return count_players(level, Team::red) - (own == Team::red ? 1 : 0) - count_players(level, Team::blue) +
         (own == Team::blue ? 1 : 0);
}

/// A player with no preference gets the smaller team, else the one that is behind, else blue.
Team granted_team(Level& level, Entity player, Team wish) {
  if (wish == Team::spectator) return wish;
  if (!is_team_game(level)) return Team::free;
  if (wish != Team::free) return wish;
  if (const int surplus = red_surplus(level, player); surplus != 0) return surplus < 0 ? Team::red : Team::blue;
  return team_score(level, Team::blue) > team_score(level, Team::red) ? Team::red : Team::blue;
}

/// Those who play already keep their place.
Team within_player_limit(Level& level, Entity player, Team team) {
  const int most = match_settings(level).most_players;
  const bool is_newcomer = team != Team::spectator && player_team(level, player) == Team::spectator;
  if (most <= 0 || !is_newcomer || count_players(level) < most) return team;
  print_to(level, player, "The game is full, so you are a spectator.");
  return Team::spectator;
}

bool upsets_balance(Level& level, Entity player, Team team) {
  if (!match_settings(level).forces_balance || (team != Team::red && team != Team::blue)) return false;
  return red_surplus(level, player) * (team == Team::red ? 1 : -1) >= 2;
}

void grant_wish(Level& level, Entity player, Team team, const TeamWish& wish) {
  put_on_team(level, player, within_player_limit(level, player, team),
              team == Team::spectator ? wish.watching : Watching::freely);
}

}  // namespace

Team first_team(Level& level, Entity player, std::optional<Team> wish) {
  const bool waits = is_team_game(level) && !arena_settings(level).team_auto_join && !is_bot(level, player);
  const Team chosen = team_chosen_for(level, player, wish.value_or(waits ? Team::spectator : Team::free));
  return within_player_limit(level, player, granted_team(level, player, chosen));
}

Team returning_team(Level& level, Entity player, Team team) {
  if (team == Team::spectator) return team;
  return within_player_limit(level, player, granted_team(level, player, team_chosen_for(level, player, team)));
}

void team_command(Level& level, Entity player, std::string_view rest) {
  static constexpr std::array team_titles{"Deathmatch-Playing", "Red team", "Blue team", "Spectator team"};
  if (rest.empty()) return print_to(level, player, team_titles.at(static_cast<int>(player_team(level, player))));
  std::optional<Time>& last = level.get<ClientSession>(player).changed_team_at;
  if (last && level.now() - *last < between_team_changes)
    return print_to(level, player, "May not switch teams more than once per 5 seconds.");

  const TeamWish wish = wish_named(rest);
  const Team team = granted_team(level, player, team_chosen_for(level, player, wish.team));
  if (team != player_team(level, player) && upsets_balance(level, player, team))
    return center_print_to(level, player,
                           (team == Team::red ? "Red" : "Blue") + std::string(" team has too many players."));
  last = level.now();
  if (team != player_team(level, player) || team == Team::spectator) grant_wish(level, player, team, wish);
}

void force_team(Level& level, Entity player, std::string_view name) {
  const TeamWish wish = wish_named(name);
  const bool watches = player_team(level, player) == Team::spectator;
  const Team team = granted_team(level, player, watches ? team_chosen_for(level, player, wish.team) : wish.team);
  if (team != player_team(level, player) || watches) grant_wish(level, player, team, wish);
}

}  // namespace gentity::arena
