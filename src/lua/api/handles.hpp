// Entity handles in Lua. A name on a handle is looked up in this order: a key or field that a mod declared, a built-in
// property or method, and a key of one of the game's parts.
#pragma once

#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {

/// Gives a new sandbox the binding: entity handles, `vec`, and the functions of `api`, which is by default
/// what mods and map tests share.
void open_api(lua_State* lua);
void open_api(lua_State* lua, const Api& api);

[[noreturn]] void refuse_dead(Entity entity, std::string_view what);

/// Throws `LuaError` for anything but a live entity.
Entity entity_at(lua_State* lua, int index, std::string_view what);
/// Returns a null handle for index 0, nil and false. The entity may be dead.
Entity optional_entity_at(lua_State* lua, int index, std::string_view what);

/// The `__index` of the trace result that `level.trace` returns.
int read_obstacle(lua_State* lua);

}  // namespace gentity::lua
