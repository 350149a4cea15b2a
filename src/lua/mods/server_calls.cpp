// The table `server`.
#include "gentity/server.hpp"
#include "lua/mods/mod_api.hpp"

namespace gentity::lua {
namespace {

/// In instructions. A read is recorded.
constexpr int cost_of_server_read = 300;

void command_with_arguments(lua_State* lua, Level& level, std::string_view command, StackIndex first) {
  std::vector<std::string> arguments;
  for (int index = first.index; index <= lua_gettop(lua); ++index) {
    arguments.push_back(key_text_at(lua, index, "an argument of the command"));
  }
  run_server_command(level, command, arguments);
}

}  // namespace

void declare_server(Api& api) {
  api.function({.name = "server.kick",
                .arguments = {"player", "reason?"},
                .binds = "kick",
                .help = "Disconnects a player after this frame."},
               kick);
  api.function({.name = "server.change_map",
                .arguments = {"map"},
                .binds = "change_map",
                .help = "Changes the map after this frame. The rotation goes on afterwards."},
               change_map);
  api.function({.name = "server.restart_map", .binds = "restart_map", .help = "Starts the map again after this frame."},
               restart_map);
  api.function(
      {.name = "server.command",
       .arguments = {"command", Argument("...", "Each is one word, so put players' text here.").typed("string|number")},
       .binds = "run_server_command",
       .help = "Runs one console command after this frame, whatever semicolons it holds."},
      command_with_arguments);
  api.function({.name = "server.reply",
                .arguments = {{"text", 0, static_cast<double>(CallBudget().longest_string)}},
                .binds = "reply_to_console",
                .help = "In a console command, answers whoever typed it or sent it by rcon."},
               reply_to_console);
  api.function({.name = "server.setting",
                .arguments = {"name"},
                .binds = "server_setting",
                .help = "A setting's text, as the server's console shows it. Passwords are refused.",
                .cost = cost_of_server_read},
               server_setting);
  api.function({.name = "server.ping",
                .arguments = {"player"},
                .binds = "ping_of",
                .help = "In milliseconds, up to 999. It is 0 without a server.",
                .cost = cost_of_server_read},
               ping_of);
}

}  // namespace gentity::lua
