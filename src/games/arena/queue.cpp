#include "games/arena/queue.hpp"

#include <tuple>

#include "engine/level/server_link.hpp"
#include "games/arena/carry_over.hpp"
#include "games/arena/player.hpp"
#include "games/arena/require.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {

void join_queue(Level& level, Entity player) {
  int last = 0;
  for_each_player(level, [&](Entity other, const Client& /*client*/) {
    last = std::max(last, level.get<ClientSession>(other).queue_ticket);
  });
  level.get<ClientSession>(player).queue_ticket = last + 1;
}

std::vector<Entity> spectators_in_order(const Level& level) {
  std::vector<Entity> order = players(level);
  std::erase_if(order, [&](Entity player) { return player_team(level, player) != Team::spectator; });
  std::ranges::sort(order, {}, [&](Entity player) {
    const auto& visit = level.get<ClientSession>(player);
    return std::tuple(visit.watching == Watching::scoreboard, visit.queue_ticket, player.slot);
  });
  return order;
}

std::vector<Entity> waiting_spectators(const Level& level) {
  require_arena(level);
  std::vector<Entity> order = spectators_in_order(level);
  std::erase_if(order, [&](Entity player) { return level.get<ClientSession>(player).watching != Watching::freely; });
  return order;
}

int loading_players(const Level& level) {
  require_arena(level);
  return static_cast<int>(server_list(level, loading_players_list).size());
}

void assign_followers(Level& level) {
  if (match_of(level).intermission_at) return;
  for_each_player(level, [&](Entity spectator, const Client& client) {
    if (client.team != Team::spectator) return;
    const Watching watching = level.get<ClientSession>(spectator).watching;
    int& followed = level.get<ClientPersistent>(spectator).followed;
    if (followed >= 0 || (watching != Watching::first_player && watching != Watching::second_player)) return;
    const std::size_t place = watching == Watching::first_player ? 0 : 1;
    if (const std::vector<Entity> playing = ranked_players(level); place < playing.size())
      followed = static_cast<int>(playing[place].slot);
  });
}

}  // namespace gentity::arena
