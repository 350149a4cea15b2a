// What a mod can ask of the server; see docs/server.md. All of these throw `CallError` for a wrong argument.
//
// What is read enters the level as an `input::Answer`, so a recording needs no server. A request is carried out after
// the frame, and only if a server hosts the level.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Disconnects a player. Everyone reads "NAME was kicked: REASON".
void kick(Level& level, Entity player, std::string_view reason = {});
/// The server's rotation goes on from where it was once that map is over. If the map is missing, the server warns.
void change_map(Level& level, std::string_view map);
void restart_map(Level& level);
/// Runs one console command, whatever semicolons it holds. `command` is split into words, and each of the `arguments`
/// is one more word, so put players' text there. The output goes to the server's console, and never to the mod.
void run_server_command(Level& level, std::string_view command, const std::vector<std::string>& arguments = {});
/// In a console command, answers whoever typed it or sent it by rcon. Elsewhere the text goes to the server's standard
/// output.
void reply_to_console(Level& level, std::string_view text);

/// A setting as the server's console shows it. Nothing if there is no such setting, or no server. Passwords are
/// refused.
std::optional<std::string> server_setting(const Level& level, std::string_view name);
/// In milliseconds, up to 999. It is 0 without a server.
int ping_of(const Level& level, Entity player);

}  // namespace gentity
