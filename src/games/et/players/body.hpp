// The bodies that players leave behind when they go to limbo. They take turns in a few slots kept for them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_bodies(Registry& registry);

/// Spawns the body queue. Call it before the map's entities spawn, so that their numbers equal the stock server's.
void reserve_body_slots(Level& level);
/// The entities of the queue, in use or not.
std::vector<Entity> body_slots_of(const Level& level);

/// Leaves a body where the player lies.
void leave_body(Level& level, Entity player);

/// How far the taking of a body's uniform has come, from 0 to 250. Nothing unless this player could take it.
std::optional<int> uniform_progress(const Level& level, Entity body, Entity player);

/// Adds this frame to a covert ops' taking of an enemy's uniform. It does nothing if they cannot take it.
void work_on_uniform(Level& level, Entity body, Entity player);

}  // namespace gentity::et
