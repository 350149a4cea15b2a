// The console's commands that show the game's files: `dir`, `fdir`, `which` and `path`.
#pragma once

#include "server/console.hpp"

namespace gentity::server {

/// Both must outlast the console's last command.
void add_file_commands(Console& console, const Context& context);

}  // namespace gentity::server
