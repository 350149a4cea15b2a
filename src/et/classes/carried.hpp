// Objectives that players steal, carry and deliver: documents, gold, radar parts.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// team_CTF_redflag, team_CTF_blueflag, trigger_flagonly, trigger_flagonly_multiple.
void declare_carried_objectives(Registry& registry);

bool carries_objective(const Level& level, Entity player);

/// What the player's speed is multiplied by; 1 with empty hands.
float carrier_speed_scale(const Level& level, Entity player);

/// For a player who dies, leaves or changes team: what they carry, if anything, falls where they stand.
void drop_objective(Level& level, Entity player);

/// What they carry, if anything, goes straight home, and the script is not told.
void confiscate_objective(Level& level, Entity player);

/// See `Rules::recall`. A dropped objective goes home and is freed; one that is at home stays. False for anything else.
bool recall(Level& level, Entity object);

}  // namespace gentity::et
