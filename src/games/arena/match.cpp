#include "games/arena/match.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/player.hpp"
#include "games/arena/scoreboard.hpp"

namespace gentity::arena {
namespace {

constexpr int tied_rank = 0x4000;
constexpr int no_score = -9999;

void show_points(Level& level, Entity player, std::optional<Vec3> origin, int points) {
  const Entity plum = origin ? level.temp_entity(*origin, Event::score_plum) : Entity{};
  if (!plum) return;
  level.shared(plum).server_flags = server_flag::single_client;
  level.shared(plum).single_client = player.slot;
  level.net(plum).other = player;
  level.net(plum).time = Time(points);
}

/// In team deathmatch a team gets what its players have gained since the last ranking, whoever gave it.
void credit_teams(Level& level) {
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == Team::spectator) return;
    const int score = client.state.standing.score;
    const int before = std::exchange(level.get<ClientPersistent>(player).ranked_score, score).value_or(score);
    if (!game_type(level).pools_scores || score == before) return;
    const auto team = static_cast<int>(client.team);
    int& total = match_of(level).team_scores.at(team);
    total = add_scores(total, std::int64_t{score} - before);
    outbox_of(level).print(fmt::format("TeamScore: {0} {1}: Team {0} now has {1} points", team, total));
  });
}

void credit(Level& level, Entity player, int points) {
  int& score = level.get<Client>(player).state.standing.score;
  std::optional<int>& ranked = level.get<ClientPersistent>(player).ranked_score;
  if (!ranked) ranked = score;
  score = add_scores(score, points);
}

bool counts_scores(const Level& level) { return !match_of(level).intermission_at && !is_warming_up(level); }

void log_score(Level& level, Entity player) {
  const auto& scorer = level.get<Client>(player);
  outbox_of(level).print(fmt::format("PlayerScore: {0} {1}: {2} now has {1} points", player.slot,
                                     scorer.state.standing.score, scorer.name));
}

}  // namespace

void Match::declare(Fields& fields) {
  fields.state("type", type);
  fields.state("team_scores", team_scores);
  fields.state("ended_at", ended_at);
  fields.state("intermission_at", intermission_at);
  fields.state("viewpoint", viewpoint);
  fields.state("view_angles", view_angles);
  fields.state("first_ready_at", first_ready_at);
  fields.state("over", over);
  fields.state("next_death_animation", next_death_animation);
  fields.state("warm_up", warm_up);
  fields.state("round_starts_at", round_starts_at);
  fields.state("round_is_live", round_is_live);
}

int count_players(Level& level, std::optional<Team> team) {
  int count = 0;
  for_each_player(level, [&](Entity /*player*/, const Client& client) {
    if (team ? client.team == *team : client.team != Team::spectator) ++count;
  });
  return count;
}

void add_score(Level& level, Entity player, std::optional<Vec3> origin, int points) {
  if (client_of(level, player) == nullptr || !counts_scores(level)) return;
  if (points < 0 && !is_team_game(level) && count_players(level) < 3) {
    // In a duel, one's loss is the other's gain.
    const int gain = -std::max(points, -1'000'000);
    for_each_player(level, [&](Entity rival, const Client& client) {
      if (rival == player || client.team == Team::spectator) return;
      credit(level, rival, gain);
      show_points(level, player, origin, gain);
    });
  } else {
    show_points(level, player, origin, points);
    credit(level, player, points);
  }
  // The stock game logs the team's line before the player's.
  credit_teams(level);
  log_score(level, player);
  update_ranks(level);
}

void add_score_to_each(Level& level, std::span<const Entity> players, int points) {
  if (!counts_scores(level)) return;
  for (const Entity player : players) {
    credit(level, player, points);
    credit_teams(level);
    log_score(level, player);
  }
  update_ranks(level);
}

void update_ranks_if_scores_changed(Level& level) {
  bool changed = false;
  for_each_player(level, [&](Entity player, const Client& client) {
    changed |= client.team != Team::spectator &&
               level.get<ClientPersistent>(player).ranked_score != client.state.standing.score;
  });
  if (is_team_game(level)) {
    const auto shown = [&](int index) { return leading_int(outbox_of(level).configstring(index)); };
    changed |= shown(configstring::first_score) != team_score(level, Team::red) ||
               shown(configstring::second_score) != team_score(level, Team::blue);
  }
  if (changed) update_ranks(level);
}

void update_ranks(Level& level, Entity leaver) {
  credit_teams(level);
  const std::vector<Entity> playing = ranked_players(level);
  const auto standing_at = [&](std::size_t place) -> Standing& {
    return player_state_of(level, playing[place]).standing;
  };
  // A place that only a spectator fills is shown as 0.
  const auto present = static_cast<std::size_t>(std::popcount(joined_clients(level)) - (leaver ? 1 : 0));
  const auto score_at = [&](std::size_t place) {
    return place < playing.size() ? standing_at(place).score : place < present ? 0 : no_score;
  };
  int first = score_at(0);
  int second = score_at(1);
  if (is_team_game(level)) {
    first = team_score(level, Team::red);
    second = team_score(level, Team::blue);
    const int leading_team = first == second ? 2 : first > second ? 0 : 1;
    for_each_player(level, [&](Entity /*player*/, Client& client) { client.state.standing.rank = leading_team; });
  } else {
    for (std::size_t place = 0; place < playing.size(); ++place) {
      int& rank = standing_at(place).rank = static_cast<int>(place);
      if (place > 0 && score_at(place) == score_at(place - 1)) rank = standing_at(place - 1).rank |= tied_rank;
    }
  }
  outbox_of(level).set_configstring(configstring::first_score, std::to_string(first));
  outbox_of(level).set_configstring(configstring::second_score, std::to_string(second));
  if (match_of(level).intermission_at) note_scores_changed(level);
  // A game type's own `outcome` is asked only at the end of a frame.
  if (!match_of(level).ended_at && !game_type(level).outcome) check_outcome(level);
}

}  // namespace gentity::arena
