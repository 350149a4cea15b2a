// The sandbox's `table` library.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// Makes the `table` library at the top of the stack count its work, and its `sort` stable.
void replace_list_functions(lua_State* lua);

}  // namespace gentity::lua
