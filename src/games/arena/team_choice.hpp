// Which team a player gets: the game type's word, the limit on players, and the balance of the teams.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// The team for a client who connects with no session.
Team first_team(Level& level, Entity player, std::optional<Team> wish);
/// The team for a client who was on `team` in the last level. Another may have taken their place while they loaded.
Team returning_team(Level& level, Entity player, Team team);

/// The player's own `team` command.
void team_command(Level& level, Entity player, std::string_view rest);
/// As that, but with no wait, no care for the balance, and at no cost to a duellist.
void force_team(Level& level, Entity player, std::string_view name);

}  // namespace gentity::arena
