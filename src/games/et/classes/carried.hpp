// Objectives that players steal, carry and deliver: documents, gold, radar parts.
#pragma once

#include "gentity/et/objectives.hpp"

namespace gentity::et {

/// Declares team_CTF_redflag, team_CTF_blueflag, trigger_flagonly and trigger_flagonly_multiple.
void declare_carried_objectives(Registry& registry);

/// The factor by which a carried objective scales the player's speed; 1 if they carry none.
float carrier_speed_scale(const Level& level, Entity player);

/// Returns the player's objective, if any, to its stand without raising script events.
void confiscate_objective(Level& level, Entity player);

/// Returns a dropped objective to its stand, and leaves one on its stand alone. False if the entity is not an
/// objective.
bool recall(Level& level, Entity object);

}  // namespace gentity::et
