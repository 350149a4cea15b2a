// Finding assignments in compiled functions.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

struct Assignment {
  int line = 0;
  int upvalue = 0;  ///< From 1, as `lua_getupvalue` counts.
};

/// Where the Lua function at the top of the stack, or one nested in it, first assigns to an upvalue of that function.
/// Lua has no hook for such an assignment, so this reads the function's instructions.
std::optional<Assignment> first_upvalue_assignment(lua_State* lua);

}  // namespace gentity::lua
