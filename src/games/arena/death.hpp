// A player's death: the obituary, the scores, and what they drop.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// The `die` callback of a living player.
void kill_player(Level& level, Entity player, const Hit& hit);

/// Kills the player, whatever protects them. `culprit` is the player, or the world for a player who is leaving.
void commit_suicide(Level& level, Entity player, Entity culprit);

/// For a life that ends without a death: frees the player's hook, and sends their flag and rune home.
void release_belongings(Level& level, Entity player);

}  // namespace gentity::arena
