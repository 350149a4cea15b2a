// The entity by which the members of a fire team see each other's health, weapon and spawn area.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_fire_team_status(Registry& registry);

/// At the end of a frame: brings each fire team's entity up to date, or makes it.
void update_fire_team_status(Level& level);

}  // namespace gentity::et
