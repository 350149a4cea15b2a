// Lua's standard library, less what reaches outside, with every order fixed and all work counted.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// The registry's table that leads from a constant's contents back to its shell.
inline constexpr const char* shells_table = "shells";

void open_library(lua_State* lua);

/// Any value as text, with no address in it. It runs no metamethod.
std::string plain_text(lua_State* lua, int index);

/// What the sandbox's `tostring` does: pushes the text, and returns it.
std::string_view push_as_text(lua_State* lua, int index);

/// What `print` makes of its arguments.
std::string printed_line(lua_State* lua);

/// `math.random`, with this generator.
int draw_random(lua_State* lua, Random& chance);

}  // namespace gentity::lua
