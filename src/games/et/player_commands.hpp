// What a client chooses: a team and class on joining, and the commands typed at its console.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Throws `InputError` for a team, class or main weapon that W:ET does not have.
void check_choices(const input::Join& request);

void join_team(Level& level, Entity player, const input::Join& request);

/// `kill`, `team`, `class`, `setspawnpt`, `recharge` and `skill`. Returns false for any other verb.
bool run_console_command(Level& level, Entity player, std::string_view verb, std::string_view arguments);

/// Kills the player and changes their team. The caller spawns them, or leaves that to the team's next wave.
void put_on_team(Level& level, Entity player, Team team);

}  // namespace gentity::et
