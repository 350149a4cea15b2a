// A player's maximum health, and what each second gives or takes.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The maximum that the player's team, class and skills give them now.
int usual_max_health(Level& level, Entity player);
/// The health with which they spawn.
int starting_health(Level& level, Entity player);

/// Follows a change in the team's medics or the player's skills. Only the change is applied, so a maximum that a mod
/// has set is kept. Call it at the end of each frame.
void update_max_health(Level& level, Entity player);

/// Counts a standing player's command toward the next change of health.
void pass_command_time(Level& level, Entity player, Time span);

}  // namespace gentity::et
