// From a player to the player state that their client is sent. Whatever a mod has written, nothing comes out that
// would stop ET: Legacy's client.
#pragma once

#include "games/et/shown/player_status.hpp"
#include "net/et/shown_player.hpp"

namespace gentity::net::et {

/// A follower gets the whole state of the player whom they follow.
ShownPlayer translate_player(const Level& level, Entity player);
ShownPlayer translate_player(const gentity::et::PlayerStatus& status);

}  // namespace gentity::net::et
