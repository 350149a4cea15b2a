// `vec`: an immutable vector of three floats, as the level has them.
#pragma once

#include "lua/sandbox.hpp"

namespace gentity::lua {

void open_vectors(lua_State* lua);

/// Its components and methods.
std::vector<std::string> vector_names();

void push_vector(lua_State* lua, Vec3 vector);

/// Null for any other value.
const Vec3* to_vector(lua_State* lua, int index);

/// A `vec` or a list of three numbers, within `largest_number`. Throws `Mistake`.
Vec3 vector_at(lua_State* lua, int index, std::string_view what);

}  // namespace gentity::lua
