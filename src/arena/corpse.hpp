// What is left of a dead player.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// At or below this a body is blown apart.
inline constexpr int gib_health = -40;

void declare_corpses(Registry& registry);

/// The eight entities that take turns at being corpses. They come before the map's.
void make_corpse_slots(Level& level);

/// Blows a player's body or a corpse apart.
void gib(Level& level, Entity body, int killer_number);

/// The `die` callback of what is already dead.
void gib_if_wrecked(Level& level, Entity body, const Hit& hit);

/// Moves a dead player's body into the next corpse slot.
void leave_corpse(Level& level, Entity player);

}  // namespace gentity::arena
