// Like `Level::player_state` and `Level::find_net`, where the entity must have that part. A handle from a save or a mod
// can be any entity's, so these throw `DeadEntity` where those return null.
#pragma once

#include "game/client.hpp"

namespace gentity {

inline PlayerState& player_state_of(Level& level, Entity player) { return level.get<Client>(player).state; }
inline const PlayerState& player_state_of(const Level& level, Entity player) { return level.get<Client>(player).state; }

inline const NetState& net_of(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  if (net == nullptr) throw DeadEntity("the entity has no networked part");
  return *net;
}

}  // namespace gentity
