// The choice of team, class and weapons, as the limbo menu and the console make it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_team_choice(Registry& registry);

/// The game type has the last word, but cannot put a player on no team.
Team side_chosen_for(Level& level, Entity player, Team wish);

/// Logs that a player is in the game, on a team or as a spectator, and prints it if they are on a team.
void report_entry(Level& level, Entity player);

}  // namespace gentity::et
