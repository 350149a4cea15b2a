// Putting a check in front of one of Lua's own library functions.
#pragma once

#include <fmt/core.h>

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// Replaces these functions of the table at the top of the stack with `wrapper`, which ends in `call_stock`.
inline void wrap_stock(lua_State* lua, std::initializer_list<const char*> names, lua_CFunction wrapper) {
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
  }
}

/// In the wrapper's own frame, so that its errors have the right name and line.
inline int call_stock(lua_State* lua) {
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  Sandbox::of(lua).charge(results);
  if (results > most_values) throw Mistake(fmt::format("a function returns at most {} values", most_values));
  return results;
}

}  // namespace gentity::lua
