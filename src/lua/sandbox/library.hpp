// The sandbox's standard library. It has no access to the system, iterates in a fixed order, and counts its work as
// instructions.
#pragma once

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

/// The name of a registry table that maps a frozen table's contents to its proxy.
inline constexpr const char* proxies_table = "proxies";

void open_library(lua_State* lua);

/// Converts any value to text without showing an address or running a metamethod.
std::string plain_text(lua_State* lua, int index);

/// Implements `tostring`: pushes the text, and returns it.
std::string_view push_as_text(lua_State* lua, int index);

/// Joins all arguments into the line that `print` shows.
std::string printed_line(lua_State* lua);

/// Implements `math.random` with this generator.
int draw_random(lua_State* lua, Random& generator);

}  // namespace gentity::lua
