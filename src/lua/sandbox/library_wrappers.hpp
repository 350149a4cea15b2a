// Wrappers that check and count calls of Lua's built-in library functions.
#pragma once

#include <fmt/core.h>

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

/// Replaces these functions of the table at the top of the stack with `wrapper`, which ends in `call_builtin`.
inline void wrap_builtins(lua_State* lua, std::initializer_list<const char*> names, lua_CFunction wrapper) {
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
  }
}

/// Calls the wrapped built-in in the wrapper's own stack frame, so that its errors have the right name and line.
inline int call_builtin(lua_State* lua) {
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  Sandbox::of(lua).charge(results);
  if (results > most_values) throw LuaError(fmt::format("a function returns at most {} values", most_values));
  return results;
}

/// Makes the `math` library, which is at the top of the stack, give the same bits on every system.
void replace_math_library(lua_State* lua);
/// Makes the `table` library, which is at the top of the stack, count its work and sort stably.
void wrap_table_library(lua_State* lua);
/// Makes the `string` library, which is at the top of the stack, count the work of patterns and print no address.
void wrap_string_library(lua_State* lua);

}  // namespace gentity::lua
