#include "arena/match.hpp"

#include <fmt/core.h>

#include "arena/match_end.hpp"

namespace gentity::arena {
namespace {

constexpr int tied_rank = 0x4000;
constexpr int no_score = -9999;

void show_points(Level& level, Entity player, Vec3 origin, int points) {
  const Entity plum = level.temp_entity(origin, Event::score_plum);
  if (!plum) return;
  level.shared(plum).server_flags = server_flag::single_client;
  level.shared(plum).single_client = player.slot;
  level.net(plum).other = player;
  level.net(plum).time = Time(points);
}

void credit(Level& level, Client& client, int points) {
  constexpr std::int64_t most = 1'000'000'000;
  const auto add = [&](int& score) { score = static_cast<int>(std::clamp(std::int64_t{score} + points, -most, most)); };
  add(client.state.standing.score);
  if (game_type(level) == GameType::team_deathmatch) add(match_of(level).team_scores.at(static_cast<int>(client.team)));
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
}

void play_team_sound(Level& level, Vec3 origin, TeamSound sound) {
  const Entity carrier = level.temp_entity(origin, Event::global_team_sound, static_cast<int>(sound));
  if (carrier) level.shared(carrier).server_flags = server_flag::broadcast;
}

int count_players(Level& level, std::optional<Team> team) {
  int count = 0;
  for_each_player(level, [&](Entity /*player*/, const Client& client) {
    if (team ? client.team == *team : client.team != Team::spectator) ++count;
  });
  return count;
}

std::vector<Client*> leaders(Level& level) {
  std::vector<Client*> playing;
  for_each_player(level, [&](Entity /*player*/, Client& client) {
    if (client.team != Team::spectator) playing.push_back(&client);
  });
  std::ranges::sort(
      playing, {}, [](const Client* client) { return std::pair(-client->state.standing.score, client->state.client); });
  return playing;
}

void add_score(Level& level, Entity player, Vec3 origin, int points) {
  Client* scorer = client_of(level, player);
  if (scorer == nullptr || match_of(level).intermission_at) return;
  if (points < 0 && !is_team_game(level) && count_players(level) < 3) {
    // In a duel, one's loss is the other's gain.
    const int gain = -std::max(points, -1'000'000);
    for_each_player(level, [&](Entity rival, Client& client) {
      if (rival == player || client.team == Team::spectator) return;
      credit(level, client, gain);
      show_points(level, player, origin, gain);
    });
  } else {
    show_points(level, player, origin, points);
    credit(level, *scorer, points);
  }
  outbox_of(level).print(fmt::format("PlayerScore: {0} {1}: {2} now has {1} points", player.slot,
                                     scorer->state.standing.score, scorer->name));
  update_ranks(level);
}

void add_team_score(Level& level, Team team, Vec3 origin) {
  const bool red = team == Team::red;
  const int lead =
      ++match_of(level).team_scores.at(static_cast<int>(team)) - team_score(level, red ? Team::blue : Team::red);
  const TeamSound took_lead = red ? TeamSound::red_took_lead : TeamSound::blue_took_lead;
  const TeamSound scored = red ? TeamSound::red_scored : TeamSound::blue_scored;
  play_team_sound(level, origin, lead == 0 ? TeamSound::teams_tied : lead == 1 ? took_lead : scored);
}

void update_ranks(Level& level) {
  const std::vector<Client*> playing = leaders(level);
  const auto score_at = [&](std::size_t place) {
    return place < playing.size() ? playing[place]->state.standing.score : no_score;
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
      int& rank = playing[place]->state.standing.rank = static_cast<int>(place);
      if (place > 0 && score_at(place) == score_at(place - 1))
        rank = playing[place - 1]->state.standing.rank |= tied_rank;
    }
  }
  outbox_of(level).set_configstring(configstring::first_score, std::to_string(first));
  outbox_of(level).set_configstring(configstring::second_score, std::to_string(second));
  if (!match_of(level).ended_at) check_exit_rules(level);
}

}  // namespace gentity::arena
