// What a client is not sent, so that a cheat cannot show it.
#pragma once

#include "gentity/et/team.hpp"

namespace gentity::et {

/// Whether the entity is a mine that is armed, and that nobody has spotted or trodden on.
bool is_buried_mine(const Level& level, Entity entity);

/// Whether the player may be sent that team's buried mines. False for what is not a player.
bool sees_buried_mines(const Level& level, Entity player, Team owner);

}  // namespace gentity::et
