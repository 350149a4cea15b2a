#include "games/et/players/leading_team.hpp"

#include <utility>

#include "engine/level/client.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {

void LeadingTeam::declare(Fields& fields) {
  fields.state("scores", scores);
  fields.state("deaths", deaths);
  fields.state("members", members);
}

void update_leading_team(Level& level) {
  LeadingTeam now;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != axis && client.team != allies) return;
    const std::size_t side = client.team == axis ? 0 : 1;
    now.scores.at(side) += client.state.standing.score;
    now.deaths += client.state.standing.deaths;
    now.members.at(side) |= std::uint64_t{1} << player.slot;
  });
  if (now == LeadingTeam{} && level.find<LeadingTeam>(world_entity) == nullptr) return;
  const LeadingTeam before = std::exchange(level.add<LeadingTeam>(world_entity), now);
  const bool has_news = now.scores != before.scores || now.deaths != before.deaths;
  const std::uint64_t moved = (now.members[0] ^ before.members[0]) | (now.members[1] ^ before.members[1]);
  if (!has_news && moved == 0) return;

  const int leader = now.scores[0] == now.scores[1] ? 2 : now.scores[0] > now.scores[1] ? 0 : 1;
  for_each_player(level, [&](Entity player, Client& client) {
    if (has_news || moved != std::uint64_t{1} << player.slot) client.state.standing.rank = leader;
  });
}

}  // namespace gentity::et
