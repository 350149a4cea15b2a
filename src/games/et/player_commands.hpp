// What a client does besides moving: joining and leaving, and the commands of its console and menus. Those, and what
// clients are sent unasked, are in commands/.
#pragma once

#include "games/et/commands/command_table.hpp"

namespace gentity::et {

/// Declares the commands for `run_console_command`, with their parts and settings.
void declare_player_commands(Registry& registry);
/// Whether a server must refuse this verb, in lower case, unless it allows cheats.
bool is_cheat(std::string_view verb);
/// Runs a command of the game's. Returns false if there is none with this verb, or it is a `vote` on no question of
/// the player's own.
bool run_client_command(Level& level, Entity player, std::string_view verb, std::string_view arguments);

/// Throws `InputError` for a team, class or main weapon that W:ET does not have.
void check_choices(const input::Join& request);

void join_team(Level& level, Entity player, const input::Join& request);
/// Call this just before the entity of a player who leaves is freed.
void leave_game(Level& level, Entity player);

/// Kills the player and changes their team. The caller spawns them, or leaves that to the team's next wave.
void put_on_team(Level& level, Entity player, Team team);

/// At the end of each frame: sends clients what has changed or is due.
void update_clients(Level& level);

/// Where the limbo menu's camera is, while the player looks through it. Their entities are chosen as seen from there.
std::optional<Vec3> viewpoint_of(const Level& level, Entity player);

}  // namespace gentity::et
