// Passes the commands of clients and of the server's console to the mods.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// These return true if a mod has carried the command out or forbidden it. The verb is in lower case.
bool mods_take_command(Level& level, Entity player, std::string_view verb, std::string_view rest);
bool mods_take_console_command(Level& level, std::string_view verb, std::string_view rest);

}  // namespace gentity
