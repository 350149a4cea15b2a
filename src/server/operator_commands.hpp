// The console's commands that concern players, entities and mods.
#pragma once

#include "server/clients.hpp"
#include "server/console.hpp"

namespace gentity::server {

/// The three must outlast the console's last command.
void add_operator_commands(Console& console, Context& context, Game& game, Clients& clients);

}  // namespace gentity::server
