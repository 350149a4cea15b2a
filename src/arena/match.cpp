#include "arena/match.hpp"

#include <fmt/core.h>

#include "arena/outcome.hpp"
#include "arena/player.hpp"
#include "arena/prints.hpp"
#include "arena/spawning.hpp"
#include "arena/spectator.hpp"
#include "game/callbacks.hpp"

namespace gentity::arena {
namespace {

constexpr int tied_rank = 0x4000;
constexpr int no_score = -9999;
constexpr Time intermission_delay = 1000ms;
constexpr Time shortest_intermission = 5s;
constexpr Time longest_wait_for_others = 10s;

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

/// Why the match is over, if it is.
std::string_view limit_reached(Level& level) {
  const ArenaSettings& settings = arena_settings(level);
  const bool flag_match = game_type(level) == GameType::capture_the_flag;
  const int score_limit = flag_match ? settings.capture_limit : settings.frag_limit;
  const bool out_of_time =
      settings.time_limit > 0 && level.now() - clock_of(level).start >= std::chrono::minutes(settings.time_limit);
  if (!out_of_time && score_limit <= 0) return {};

  const std::vector<Client*> playing = leaders(level);
  if (playing.size() < 2) return out_of_time ? "Timelimit hit." : "";
  const int first = is_team_game(level) ? team_score(level, Team::red) : playing[0]->state.standing.score;
  const int second = is_team_game(level) ? team_score(level, Team::blue) : playing[1]->state.standing.score;
  if (first == second) return {};  // sudden death
  if (out_of_time) return "Timelimit hit.";
  if (std::max(first, second) < score_limit) return {};
  return flag_match ? "Capturelimit hit." : "Fraglimit hit.";
}

/// "Red hit the fraglimit."
std::string verdict(Level& level, std::string_view reason) {
  if (reason.starts_with("Timelimit")) return std::string(reason);
  const std::string_view limit = game_type(level) == GameType::capture_the_flag ? "capturelimit" : "fraglimit";
  const char* better_team = team_score(level, Team::red) > team_score(level, Team::blue) ? "Red" : "Blue";
  return fmt::format("{} hit the {}.", is_team_game(level) ? better_team : leaders(level).front()->name + "^7", limit);
}

void end_match(Level& level, std::string_view reason) {
  match_of(level).ended_at = level.now();
  note_outcome(level, reason);
  Outbox& outbox = outbox_of(level);
  print_to_all(level, verdict(level, reason));
  outbox.set_configstring(configstring::intermission, "1");
  outbox.print(fmt::format("Exit: {}", reason));
  if (is_team_game(level))
    outbox.print(fmt::format("red:{}  blue:{}", team_score(level, Team::red), team_score(level, Team::blue)));
  const Nested aside(level.state());
  Journal& journal = level.state().journal;
  level.log("round_end", {}, reason);
  if (journal.on()) journal.pending(world_entity).script = journal.cause;
}

void begin_intermission(Level& level) {
  Match& match = match_of(level);
  match.intermission_at = level.now();
  const Spot view = viewing_spot(level);
  match.viewpoint = view.origin;
  match.view_angles = view.angles;
  const Nested aside(level.state());
  if (Journal& journal = level.state().journal; journal.on()) journal.cause = journal.pending(world_entity).script;
  level.log("intermission", {});
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (level.health(player) <= 0) respawn_player(level, player);
    watch_intermission(level, player);
  });
}

void run_intermission(Level& level, Match& match) {
  constexpr int clients_shown_ready = 16;
  int ready = 0;
  int waiting = 0;
  int ready_mask = 0;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const bool is_ready = level.get<Career>(player).ready_to_exit;
    ++(is_ready ? ready : waiting);
    if (is_ready && player.slot < clients_shown_ready) ready_mask |= 1 << player.slot;
  });
  for_each_player(level, [&](Entity /*player*/, Client& client) { client.state.clients_ready = ready_mask; });

  if (match.over || level.now() < *match.intermission_at + shortest_intermission) return;
  if (ready == 0 && waiting > 0) return match.first_ready_at.reset();
  if (!match.first_ready_at) match.first_ready_at = level.now();
  match.over = (ready > 0 && waiting == 0) || level.now() >= *match.first_ready_at + longest_wait_for_others;
  if (match.over) level.log("level_end", {});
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

void check_exit_rules(Level& level) {
  Match& match = match_of(level);
  if (match.intermission_at) return run_intermission(level, match);
  if (match.ended_at) {
    if (level.now() - *match.ended_at >= intermission_delay) begin_intermission(level);
  } else if (const std::string_view reason = limit_reached(level); !reason.empty()) {
    end_match(level, reason);
  }
}

void watch_intermission(Level& level, Entity player) {
  stop_following(level, player);
  PlayerState& state = *level.player_state(player);
  NetState& net = level.net(player);
  state.origin = net.origin = match_of(level).viewpoint;
  state.view_angles = match_of(level).view_angles;
  state.move_type = MoveType::intermission;
  state.powerups = {};
  state.flags = net.flags = 0;
  net.type = EntityType::general;
  net.loop_sound = 0;
  net.event = {.parameter = net.event.parameter};
  level.shared(player).contents = 0;
}

}  // namespace gentity::arena
