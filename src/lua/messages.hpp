// Texts and files that a script sends to clients, kept within what a stock client takes.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// Sends the text at `index` to one client or `ServerCommand::everyone`, in the place that the next argument names.
void send_text(lua_State* lua, int client, int index);

/// The index of the file whose path is at `index`; 0 for an empty path.
int model_at(lua_State* lua, int index);
int sound_at(lua_State* lua, int index);

}  // namespace gentity::lua
