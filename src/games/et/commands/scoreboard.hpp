// The scoreboard.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_scoreboard(Registry& registry);

/// Sends the scoreboard to a player, or to `all_clients`, at the end of the frame.
void send_scores(Level& level, Entity reader);
/// Sends the scoreboards that are due.
void deliver_scores(Level& level);

/// The sum of the scores of the team's players.
int team_experience(Level& level, Team team);

}  // namespace gentity::et
