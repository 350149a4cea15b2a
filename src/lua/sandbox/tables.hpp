// Converts between Lua's values and those stored in the level. A script sees three kinds of table:
//
//   temporary tables, which last for one call;
//   frozen tables, which existed when the file had loaded (see freeze.hpp);
//   stored tables, which are saved with the level. A temporary table becomes one when it is assigned to a field.
//
// Frozen and stored tables are empty proxies. The `__contents` of a proxy's metatable has the entries.
#pragma once

#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {

inline constexpr const char* contents_field = "__contents";

/// True for all three kinds of table.
inline bool is_table(lua_State* lua, int index) { return lua_istable(lua, index) || to_table_id(lua, index); }

/// Pushes a Lua table or a `TableId` that has the entries of the table at `index`.
void push_contents(lua_State* lua, int index);

/// Returns the table's keys in `TableKeyOrder`. Throws `LuaError` for a key that has no fixed order, such as a table.
std::vector<StoredValue> sorted_keys(lua_State* lua, int index);

/// Reads a key of a stored table. Throws `LuaError` for a value that cannot be one.
StoredValue key_at(lua_State* lua, int index);

/// Reads a value that is to be kept in the level, and stores the tables in it. Throws `LuaError` if it cannot be saved.
StoredValue value_at(lua_State* lua, int index);

void push_value(lua_State* lua, const StoredValue& value);

/// Pushes a whole number as a Lua integer, since keys and settings do not distinguish integers from floats.
void push_key_number(lua_State* lua, double number);

void push_member(lua_State* lua, const FieldDefinition& member, const StoredValue& value);

// The metamethods of a stored table.
int read_stored(lua_State* lua);
int write_stored(lua_State* lua);
int stored_length(lua_State* lua);

/// Throws `LuaError` if the level has no mods.
const StoredTables::Entries& stored_entries(lua_State* lua, TableId id);

}  // namespace gentity::lua
