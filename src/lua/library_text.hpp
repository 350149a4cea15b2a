// The sandbox's `string` library.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// Makes the `string` library at the top of the stack count the work of its patterns, and show no address.
void replace_text_functions(lua_State* lua);

}  // namespace gentity::lua
