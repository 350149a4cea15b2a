#include "gentity/et/team.hpp"

#include "engine/level/client.hpp"

namespace gentity::et {

Team team_of(const Level& level, Entity entity) {
  if (const auto* client = level.find<Client>(entity)) return client->team;
  const auto* allegiance = level.find<TeamOwner>(entity);
  return allegiance != nullptr ? allegiance->team : Team::free;
}

bool team_mates(const Level& level, Entity first, Entity second) {
  const auto* one = level.find<Client>(first);
  const auto* other = level.find<Client>(second);
  return one != nullptr && other != nullptr && one->team == other->team;
}

int team_size(Level& level, Team team) {
  int size = 0;
  for_each_player(level, [&](Entity /*player*/, const Client& client) { size += client.team == team ? 1 : 0; });
  return size;
}

}  // namespace gentity::et
