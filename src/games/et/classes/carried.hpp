// Objectives that players steal, carry and deliver: documents, gold, radar parts.
#pragma once

#include "gentity/et/objectives.hpp"

namespace gentity::et {

/// Declares team_CTF_redflag, team_CTF_blueflag, trigger_flagonly and trigger_flagonly_multiple.
void declare_carried_objectives(Registry& registry);

/// The factor by which a carried objective scales the player's speed; 1 if they carry none.
float carrier_speed_scale(const Level& level, Entity player);

/// Whose objective the player carries; `Team::free` if none.
Team carried_objective_owner(const Level& level, Entity player);

/// Throws the player's objective forward. False if they have none, or took it less than 3 s ago.
bool toss_objective(Level& level, Entity player);

/// Tells every client which objectives are away, if any is. One who has just entered does not know.
void remind_of_objectives(Level& level);

/// Returns the player's objective, if any, to its stand without raising script events.
void confiscate_objective(Level& level, Entity player);

/// Returns a dropped objective to its stand, and leaves one on its stand alone. False if the entity is not an
/// objective.
bool recall(Level& level, Entity object);

}  // namespace gentity::et
