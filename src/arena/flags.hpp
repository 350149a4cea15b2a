// Capture the flag.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_flags(Registry& registry);

/// As a flag item is spawned, and as it turns out to be a dropped copy.
void place_flag(Level& level, Entity item);
void flag_dropped(Level& level, Entity item);

/// Returns true if the player takes the flag; false if they returned it, captured with it, or nothing happened.
bool touch_flag(Level& level, Entity item, Entity player);

/// The flag that a player carries, if any, goes home or is thrown down. Either way they no longer have it.
void return_carried_flag(Level& level, Entity player);
void drop_carried_flag(Level& level, Entity player);

/// Sends a dropped flag home. Returns false for any other entity.
bool recall_flag(Level& level, Entity object);

/// Where a team's flag stands when at home; nothing on a map without one.
std::optional<Vec3> flag_base(const Level& level, Team team);

void note_hurt_carrier(Level& level, Entity victim, Entity attacker);
void award_kill_bonus(Level& level, Entity victim, Entity killer);

}  // namespace gentity::arena
