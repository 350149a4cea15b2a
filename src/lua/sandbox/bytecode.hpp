// Finds assignments to upvalues in compiled Lua functions.
#pragma once

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

struct UpvalueAssignment {
  int line = 0;
  int upvalue = 0;  ///< From 1, as `lua_getupvalue` counts.
};

/// Finds the first line at which the function at the top of the stack, or one nested in it, assigns to an upvalue of
/// that function. Lua has no hook for such an assignment, so this reads the bytecode.
std::optional<UpvalueAssignment> first_upvalue_assignment(lua_State* lua);

}  // namespace gentity::lua
