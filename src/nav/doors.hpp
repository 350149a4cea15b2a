// What a team can do with a door or lift, as a level stands.
#pragma once

#include "nav/survey.hpp"

namespace gentity::nav {

/// Whether the entity is a door, a platform or a button.
bool is_two_position_mover(const Level& level, Entity entity);

/// Where such a mover rests, or where a use takes it.
Volume mover_volume(const Level& level, Entity mover, bool far_end);

/// Whether a mover answers to a switch that a player of this team works. `Team::free` stands for any team.
bool is_unlocked(const Level& level, Entity mover, Team team);

/// Whether the activate key opens the door for this team.
bool opens_by_key(const Level& level, Entity door, Team team);

/// Whether the door opens for a player of this team who comes near, or presses the activate key.
bool opens_directly(const Level& level, Entity door, Team team);

}  // namespace gentity::nav
