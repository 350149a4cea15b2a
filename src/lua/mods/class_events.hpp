// The `events` of `mod.class` and `mod.extend`.
#pragma once

#include "lua/mods/declaration_arguments.hpp"

namespace gentity::lua {

/// Declares the script events that the table at `index` lists, for a class that exists. Index 0 stands for no table.
void declare_class_events(lua_State* lua, int index, Registry& registry, std::string_view classname);

}  // namespace gentity::lua
