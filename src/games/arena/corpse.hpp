// What is left of a dead player.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// A body with this much health or less is gibbed.
inline constexpr int gib_health = -40;

void declare_corpses(Registry& registry);

/// Spawns the eight entities that are reused as corpses. Call it before the map's entities spawn.
void make_corpse_slots(Level& level);

/// Blows a player's body or a corpse apart.
void gib(Level& level, Entity body, int killer_number);

/// The `die` callback of a dead player or a corpse. It gibs the body once its health is low enough.
void body_die(Level& level, Entity body, const Hit& hit);

/// Moves a dead player's body into the next corpse slot.
void leave_corpse(Level& level, Entity player);

}  // namespace gentity::arena
