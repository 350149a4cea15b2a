// Between Lua's values and the level's. A script meets three kinds of table:
//
//   its own, which last for one call;
//   constants, which existed when the file had loaded (see constants.hpp);
//   stored ones, which live in the level. One of its own becomes a stored one when it is put there.
//
// The last two are empty shells, whose metatable's `__contents` is where the entries are.
#pragma once

#include "lua/references.hpp"

namespace gentity::lua {

inline constexpr const char* contents_field = "__contents";

/// Of any of the three kinds.
inline bool is_table(lua_State* lua, int index) { return lua_istable(lua, index) || to_table_id(lua, index); }

/// Pushes a Lua table or a `TableId` that has the entries of the table at `index`.
void push_contents(lua_State* lua, int index);

/// In `KeyOrder`. Throws `Mistake` if one has no place in that.
std::vector<Value> sorted_keys(lua_State* lua, int index);

/// Throws `Mistake` for what cannot be a key of a stored table.
Value key_at(lua_State* lua, int index);

/// Stores the tables in it. Throws `Mistake` for what cannot be saved.
Value value_at(lua_State* lua, int index);

void push_value(lua_State* lua, const Value& value);

/// As an integer if it is whole, since keys and settings do not tell the two apart.
void push_figure(lua_State* lua, double number);

void push_member(lua_State* lua, const Member& member, const Value& value);

// The metamethods of a stored table.
int read_stored(lua_State* lua);
int write_stored(lua_State* lua);
int stored_length(lua_State* lua);

/// Throws `Mistake` if the level has no mods.
const Tables::Entries& stored_entries(lua_State* lua, TableId id);

}  // namespace gentity::lua
