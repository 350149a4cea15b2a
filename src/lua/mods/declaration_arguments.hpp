// The global `mod`, and readers for the arguments that its functions share. A wrong argument throws `LuaError`.
#pragma once

#include "lua/mods/declarations.hpp"
#include "lua/sandbox/arguments.hpp"

namespace gentity::lua {

/// Gives a new mod's sandbox the binding, `mod`, `state` and `print`.
void open_mod_functions(ModSandbox& mod, GameKind game, Edition edition);

/// Throws unless the mod's file is loading. Each call is charged as one declaration.
const LoadContext& load_context_of(lua_State* lua);

/// Reads a name that has only letters, digits and underscores.
std::string identifier_at(lua_State* lua, int index, std::string_view what);
ModFunction mod_function_at(lua_State* lua, int index, std::string_view what);
std::string help_in(lua_State* lua, const OptionTable& options);
/// Reads a key's declaration: `{default = ..., help = ..., one_of = ...}`, or the default alone.
FieldDefinition key_described_at(lua_State* lua, int index, const std::string& name);

/// As `for_each_named`, for a table of declarations, whose names must be identifiers. Index 0 stands for an omitted
/// table.
void for_each_declared(lua_State* lua, int index, std::string_view what, const EntryVisitor& visit);

void add_member(FieldSchema& schema, FieldDefinition member);

}  // namespace gentity::lua
