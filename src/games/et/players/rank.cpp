#include "games/et/players/rank.hpp"

#include <tuple>

#include "engine/level/client.hpp"

namespace gentity::et {

std::vector<Entity> players_by_rank(Level& level) {
  std::vector<Entity> players;
  for_each_player(level, [&](Entity player, const Client& /*client*/) { players.push_back(player); });
  std::ranges::sort(players, {}, [&](Entity player) {
    const auto& client = level.get<Client>(player);
    return std::tuple(client.team == Team::spectator, -std::int64_t{client.state.standing.score}, player.slot);
  });
  return players;
}

}  // namespace gentity::et
