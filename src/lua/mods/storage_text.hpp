// Lua values as the text that storage holds. It is part of the stored format, so what it reads must never change:
//
//   true   -12   1.5   -inf   "a \"b\" \010"   vec(1,2,3)   {[1]="a",["best"]=1.0}
#pragma once

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

/// Throws `LuaError` for a value that cannot be stored, or whose text would be too long.
std::string storage_text_at(lua_State* lua, int index);

/// Pushes the value, with new tables. Returns false, with anything on the stack, if the text is not such a value.
[[nodiscard]] bool push_storage_text(lua_State* lua, std::string_view text);

}  // namespace gentity::lua
