// A player's death: the obituary, the scores, and what they drop.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// The `die` callback of a living player.
void kill_player(Level& level, Entity player, const Hit& hit);

/// Whatever protects them. The culprit is the player, or the world for one who is leaving.
void commit_suicide(Level& level, Entity player, Entity culprit);

}  // namespace gentity::arena
