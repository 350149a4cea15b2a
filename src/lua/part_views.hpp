// The game's own parts of an entity, as their `declare` lists them. All of it can be read. Keys can be set, as a map
// could have set them; other state only where no value in the allowed range can harm the level or its clients.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

void open_part_views(lua_State* lua);

/// Pushes `entity.parts`.
void push_parts(lua_State* lua, Entity entity);

// These return false if no part of the live entity has such a key. Letter case does not matter.
bool push_game_key(lua_State* lua, Entity entity, std::string_view name);
bool set_game_key(lua_State* lua, Entity entity, std::string_view name, int index);

}  // namespace gentity::lua
