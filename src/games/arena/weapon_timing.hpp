// When a player's weapon is lowered, raised and fired, and when their holdable is used. This only raises the events:
// what a shot or a holdable does is up to the server, which clients do not predict.
#pragma once

#include "engine/level/movement/move.hpp"
#include "games/arena/player_move.hpp"

namespace gentity::arena {

/// Whether the weapon in hand has ammo.
bool has_ammo(const PlayerState& player);

/// Runs the weapon for one slice, so it fires at most once.
void update_weapon(Move& move, const ArenaMoveOptions& options);

}  // namespace gentity::arena
