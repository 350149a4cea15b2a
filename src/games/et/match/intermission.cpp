#include "games/et/match/intermission.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/debriefing.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/scoreboard.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/log.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/votes.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/rank.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The spot for this winner, or else the first without flags, or else any place to stand.
Entity view_spot(Level& level, Team winner) {
  const std::uint32_t wanted = winner == axis ? 1 : winner == allies ? 2 : 0;
  Entity plain;
  for (const Entity spot : level.add<SpawnLists>(world_entity).viewpoints) {
    if (!level.alive(spot)) continue;
    if ((level.spawnflags(spot) & wanted) != 0) return spot;
    if (!plain && level.spawnflags(spot) == 0) plain = spot;
  }
  return plain ? plain : choose_spawn_spot(level, Team::spectator);
}

std::optional<ViewPoint> view_for(Level& level, Team winner) {
  const Entity spot = view_spot(level, winner);
  if (!spot) return std::nullopt;
  const SharedState& place = level.shared(spot);
  const Entity target = level.target(spot).empty() ? Entity{} : first_named(level, level.target(spot));
  return ViewPoint{place.origin, target ? angles_of(level.shared(target).origin - place.origin) : place.angles};
}

/// Those who join or respawn during the intermission are moved too.
void gather_players(Level& level) {
  for_each_player(level, [&](Entity player, Client& client) {
    PlayerState& state = client.state;
    if (state.move_type == MoveType::intermission) return;
    dismount(level, player);
    level.unlink(player);
    level.get<ClientPersistent>(player).followed = -1;
    state.move_type = MoveType::intermission;
    state.move_flags &= ~move_flag::following;
    state.flags &= entity_flag::teleport;
    state.velocity = {};
    state.loop_sound = 0;
    if (const std::optional<ViewPoint> view = view_for(level, winner_of(round_of(level)))) {
      state.origin = view->origin;
      state.view_angles = view->angles;
    }
    show(level, player, client);
  });
}

bool players_are_ready(const Level& level) {
  const std::vector<Entity> players = humans_on(level);
  const int needed = share_of_players(match_settings(level).intermission_ready_percent, std::ssize(players));
  return count_ready(level, players) >= std::max(needed, 1);
}

void declare_ready_to_go_on(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  if (!round_of(level).intermission) return;
  if (!format_of(level).ends_on_ready) return print_to(level, player, "The intermission lasts until the vote is over.");
  participant_of(level, player).ready = true;
}

void log_scores(Level& level) {
  const std::array<int, max_clients> pings = client_pings(level);
  std::vector<Entity> players = players_by_rank(level);
  std::erase_if(players, [&](Entity player) { return team_of(level, player) == Team::spectator; });
  for (const Entity player : players) {
    const auto& client = level.get<Client>(player);
    log_line(level, fmt::format("score: {}  ping: {}  client: {} {}", client.state.standing.score,
                                pings.at(player.slot), player.slot, client.name));
  }
  log_line(level, fmt::format("axis:{}  allies:{}", team_experience(level, axis), team_experience(level, allies)));
  for (const Entity player : players) log_line(level, "WeaponStats: " + statistics_record(level, player));
}

}  // namespace

void declare_intermission_commands(Registry& registry) {
  add_player_command(registry, "imready", declare_ready_to_go_on);
}

ViewPoint spectator_view(Level& level) { return view_for(level, Team::free).value_or(ViewPoint{}); }

void report_round(Level& level) {
  const std::string reason = std::exchange(round_of(level).exit_reason, {});
  if (reason.empty()) return;
  cancel_vote(level);
  log_line(level, "Exit: " + reason);
  log_scores(level);
  publish_results(level, format_of(level).has_medals);
}

void begin_intermission(Level& level) {
  RoundState& round = round_of(level);
  resume_round_cause(level);
  round.intermission = true;
  round.intermission_at = level.now();
  level.log("intermission", game_manager(level), round_outcome(level).value().winner);
  for_each_player(level, [&](Entity player, const Client& /*client*/) { participant_of(level, player).ready = false; });
  gather_players(level);
  if (const auto settle = format_of(level).settle) settle(level);
  if (round.match_winner) level.log("match_end", {}, side_name(*round.match_winner));
}

void advance_intermission(Level& level) {
  gather_players(level);
  if (clock_of(level).previous == round_of(level).intermission_at) send_scores(level, all_clients);
  MatchState& match = match_of(level);
  if (match.is_over || (level.now() < intermission_end(level) && !players_are_ready(level))) return;

  log_line(level, "ExitLevel: executed");
  const auto move_on = format_of(level).move_on;
  (move_on != nullptr ? move_on : request_next_map)(level);
  match.is_over = !match.restart && !match.leaving_since;
  if (match.is_over) level.log("level_end", {});
}

Time intermission_end(const Level& level) {
  return round_of(level).intermission_at + std::chrono::seconds(match_settings(level).intermission_seconds);
}

}  // namespace gentity::et
