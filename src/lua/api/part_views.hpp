// `entity.parts`: a view of the game's parts of an entity, by the names in their `declare`. Every field can be read,
// and engine/level/write_rules.hpp says which can be set.
#pragma once

#include "gentity/entities.hpp"
#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

void open_part_views(lua_State* lua);

/// Pushes `entity.parts`.
void push_parts(lua_State* lua, Entity entity);

// These return false if no part of the live entity has such a key. Letter case does not matter.
bool push_game_key(lua_State* lua, Entity entity, std::string_view name);
bool set_game_key(lua_State* lua, Entity entity, std::string_view name, int index);

void push_field_value(lua_State* lua, const FieldValue& value);

}  // namespace gentity::lua
