// How a match's winner is written in Lua.
#pragma once

#include "gentity/match.hpp"
#include "lua/api/values.hpp"

namespace gentity::lua {

/// Only the winner: a team's name, a player or "nobody".
template <>
struct Value<Decision> {
  static std::string type(TypeBlocks& blocks, Flow flow);
  static Decision read(lua_State* lua, int index, const Argument& as);
};

}  // namespace gentity::lua
