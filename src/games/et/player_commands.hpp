// What a client chooses: a team and class on joining, and the commands typed at its console.
#pragma once

#include "games/et/commands/command_table.hpp"

namespace gentity::et {

/// Throws `InputError` for a team, class or main weapon that W:ET does not have.
void check_choices(const input::Join& request);

void join_team(Level& level, Entity player, const input::Join& request);

/// Declares the commands for `run_console_command`, with their parts and settings.
void declare_player_commands(Registry& registry);
/// Whether a server must refuse this verb, in lower case, unless it allows cheats.
bool is_cheat(std::string_view verb);

/// At the end of each frame: sends clients what has changed or is due.
void update_clients(Level& level);

/// Kills the player and changes their team. The caller spawns them, or leaves that to the team's next wave.
void put_on_team(Level& level, Entity player, Team team);

}  // namespace gentity::et
