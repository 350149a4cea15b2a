#include "protocols/openarena/scoreboard.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/client.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"

namespace gentity::server::openarena {
namespace {

/// Of a command's 1022 characters, what is left beside its first words.
constexpr std::size_t room_for_rows = 975;
constexpr int most_team_rows = 32;

/// A follower's own player state is a copy of another's, so this goes by entities.
std::vector<Entity> in_order_of_rank(Level& level) {
  std::vector<Entity> order = ranked_players(level);
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == Team::spectator) order.push_back(player);
  });
  return order;
}

std::string score_row(Level& level, Entity player, int ping) {
  const auto& client = level.get<Client>(player);
  const auto& persistent = level.get<arena::ClientPersistent>(player);
  const bool plays = client.team != Team::spectator;
  const Standing standing = plays ? client.state.standing : Standing{};
  const int accuracy =
      persistent.shots > 0 ? static_cast<int>(std::min(100LL, 100LL * persistent.hits / persistent.shots)) : 0;
  const auto* entry = level.find<arena::ScoreboardEntry>(player);
  const bool perfect = plays && standing.rank == 0 && standing.deaths == 0;
  return fmt::format(" {} {} {} {} 0 {} {} {} {} {} {} {} {:d} {} {}", player.slot, standing.score, ping,
                     (level.now() - persistent.entered_at) / 60s, plays ? net_of(level, player).powerups : 0, accuracy,
                     standing.impressive, standing.excellent, standing.gauntlet_kills, standing.defends,
                     standing.assists, perfect, standing.captures, entry != nullptr ? entry->lives : 0);
}

}  // namespace

int score_of(Level& level, int client) {
  const auto* found = level.find<Client>(level.player(client));
  return found != nullptr && found->team != Team::spectator ? found->state.standing.score : 0;
}

std::string scores_command(Level& level, const Pings& pings, int reader) {
  const Entity own = level.player(reader);
  std::string own_row = own ? score_row(level, own, pings.at(reader)) : "";
  std::string rows;
  int count = own ? 1 : 0;
  for (const Entity player : in_order_of_rank(level)) {
    if (player == own) {
      rows += std::exchange(own_row, {});
      continue;
    }
    const std::string row = score_row(level, player, pings.at(player.slot));
    if (rows.size() + row.size() + own_row.size() > room_for_rows) break;
    rows += row;
    ++count;
  }
  return fmt::format("scores {} {} {} 0{}{}", count, team_score(level, Team::red), team_score(level, Team::blue), rows,
                     own_row);
}

std::string team_info_command(Level& level, Team team) {
  std::string rows;
  int count = 0;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != team || count == most_team_rows) return;
    const PlayerState& state = client.state;
    const std::string row =
        fmt::format(" {} {} {} {} {} {}", player.slot, level.get<arena::ClientPersistent>(player).location,
                    std::max(state.health, 0), state.armor, state.weapon, net_of(level, player).powerups);
    if (rows.size() + row.size() > room_for_rows) return;
    rows += row;
    ++count;
  });
  return fmt::format("tinfo {}{}", count, rows);
}

std::vector<std::string> final_score_lines(Level& level, const Pings& pings) {
  std::vector<std::string> lines;
  for (const Entity player : ranked_players(level)) {
    const auto& client = level.get<Client>(player);
    const PlayerState& state = client.state;
    lines.push_back(fmt::format("score: {}  ping: {}  client: {} {}", state.standing.score, pings.at(state.client),
                                state.client, client.name));
  }
  return lines;
}

}  // namespace gentity::server::openarena
