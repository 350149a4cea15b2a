// The checks with which the arena game's public calls begin. Each throws `CallError`.
#pragma once

#include "games/arena/match.hpp"

namespace gentity::arena {

inline void require_arena(const Level& level) {
  if (level.find<Match>(world_entity) == nullptr) throw CallError("only the arena game has this");
}

inline const Client& require_client(const Level& level, Entity player) {
  require_arena(level);
  const auto* client = level.find<Client>(player);
  if (client == nullptr) throw CallError("the entity is not a player");
  return *client;
}

}  // namespace gentity::arena
