// The global `mod`, and the arguments that several of its functions take. All throw `Mistake` for what does not fit.
#pragma once

#include <functional>

#include "lua/arguments.hpp"
#include "lua/declarations.hpp"

namespace gentity::lua {

/// Gives a new script `mod`, `state` and `print`.
void open_mod_functions(Script& script, GameKind game);

/// `mod.class` and `mod.extend`.
int declare_class(lua_State* lua);
int extend_class(lua_State* lua);

/// Where the running file's declarations go. Each call counts as one declaration.
const Loading& loading_of(lua_State* lua);

/// Letters, digits and underscores.
std::string word_at(lua_State* lua, int index, std::string_view what);
Handler handler_at(lua_State* lua, int index, std::string_view what);
std::string help_in(lua_State* lua, const Options& options);
/// From `{default = ..., help = ...}`, or the default alone.
Member key_described_at(lua_State* lua, int index, const std::string& name);

/// Visits the entries of the table at `index`, if that is not 0, in order of name and with the index of the value.
void for_each_named(lua_State* lua, int index, std::string_view what,
                    const std::function<void(const std::string& name, int at)>& visit);

void add_member(Schema& schema, Member member);

}  // namespace gentity::lua
