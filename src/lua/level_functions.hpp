// The global `level`: the clock, searches, spawning, and what clients see and hear.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

void open_level_functions(lua_State* lua);

/// The `__index` of what `level.trace` returns.
int read_obstacle(lua_State* lua);

/// As `change_setting`, but a name that the level does not have throws `Mistake`.
void change_known_setting(Level& level, std::string_view name, std::string_view value);

}  // namespace gentity::lua
