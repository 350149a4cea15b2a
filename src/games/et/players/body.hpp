// The bodies that players leave behind when they go to limbo. They take turns in a few slots kept for them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_bodies(Registry& registry);

/// Spawns the body queue. Call it before the map's entities spawn, so that their numbers equal the stock server's.
void reserve_body_slots(Level& level);

/// Leaves a body where the player lies.
void leave_body(Level& level, Entity player);

/// An enemy covert ops can take a body's uniform. Returns whether this player did.
bool take_uniform(Level& level, Entity body, Entity player);

}  // namespace gentity::et
