#include "games/et/commands/scoreboard.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/players/rank.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The client keeps no more rows than this from `sc0`.
constexpr int most_first_rows = 33;
constexpr int out_of_lives = -2;
constexpr int ready_flag = 1;
constexpr int bot_flag = 2;
/// Spectators and players in limbo are sent the scoreboard unasked, this often.
constexpr Time watchers_period = 5s;

std::string score_row(Level& level, Entity player, int ping) {
  const auto& client = level.get<Client>(player);
  const auto minutes = (level.now() - status_of(level, player).joined_team_at) / 60s;
  const int respawns = is_out_of_lives(level, player) ? out_of_lives : respawns_left(level, player);
  const bool plays = client.team != Team::spectator;
  const int flags = (is_ready(level, player) ? ready_flag : 0) | (client.is_bot() ? bot_flag : 0);
  return fmt::format("{} {} {} {} {} {} {}", player.slot, client.state.standing.score, ping, minutes,
                     plays ? level.net(player).powerups : 0, flags, plays ? respawns : 0);
}

std::vector<std::string> scoreboard_commands(Level& level) {
  const std::array<int, max_clients> pings = client_pings(level);
  // The teams' scores may each be as long as two other tokens.
  std::vector<RowList> parts{RowList(6)};
  for (const Entity player : players_by_rank(level)) {
    const std::string row = score_row(level, player, pings.at(player.slot));
    if (parts.back().count() == most_first_rows || !parts.back().add(row)) parts.emplace_back(2).add(row);
  }
  std::vector<std::string> commands;
  commands.reserve(parts.size());
  for (const RowList& rows : parts) {
    const std::string heading =
        commands.empty() ? fmt::format("sc0 {} {}", team_experience(level, axis), team_experience(level, allies))
                         : "sc1";
    commands.push_back(fmt::format("{} {}{}", heading, rows.count(), rows.text()));
  }
  return commands;
}

bool is_due_scores_unasked(Level& level, Entity player, const Client& client) {
  if (client.user_info.empty() || round_of(level).intermission) return false;
  if (client.team != Team::spectator && !is_in_limbo(level, player)) return false;
  std::optional<Time>& sent_at = status_of(level, player).scores_sent_at;
  if (sent_at && level.now() - *sent_at <= watchers_period) return false;
  sent_at = level.now();
  return true;
}

}  // namespace

void declare_scoreboard(Registry& registry) {
  add_player_command(registry, "score", [](Level& level, Entity player, const CommandArguments& /*arguments*/) {
    send_scores(level, player);
  });
}

void send_scores(Level& level, Entity reader) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (reader == all_clients || reader == player) status_of(level, player).wants_scores = true;
  });
}

void deliver_scores(Level& level) {
  std::vector<std::string> commands;
  for_each_player(level, [&](Entity player, const Client& client) {
    const bool has_asked = std::exchange(status_of(level, player).wants_scores, false);
    if (!is_due_scores_unasked(level, player, client) && !has_asked) return;
    if (commands.empty()) commands = scoreboard_commands(level);
    for (const std::string& command : commands) send_command(level, player, command);
  });
}

int team_experience(Level& level, Team team) {
  int sum = 0;
  for_each_player(level, [&](Entity /*player*/, const Client& client) {
    if (client.team == team) sum = add_scores(sum, client.state.standing.score);
  });
  return sum;
}

}  // namespace gentity::et
