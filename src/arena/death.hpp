// Dying, and what is left afterwards.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_corpses(Registry& registry);

/// The eight entities that take turns at being corpses. They come before the map's.
void make_corpse_slots(Level& level);

/// The `die` callback of a living player.
void kill_player(Level& level, Entity player, const Hit& hit);

/// Whatever protects them. The culprit is the player, or the world for one who is leaving.
void commit_suicide(Level& level, Entity player, Entity culprit);

/// Moves a dead player's body into the next corpse slot.
void leave_corpse(Level& level, Entity player);

}  // namespace gentity::arena
