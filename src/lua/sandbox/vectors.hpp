// `vec`: an immutable vector of three floats, with the same precision as the level's.
#pragma once

#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {

/// Defines `vec`, and adds vector arithmetic to the metatable of light userdata, which is at the top of the stack.
void open_vectors(lua_State* lua);

/// The names of a vector's components and methods.
std::vector<std::string> vector_names();

/// The `__index` of a vector.
int read_vector(lua_State* lua, Vec3 vector);

inline void push_vector(lua_State* lua, Vec3 vector) {
  // A save does not keep the sign of a zero, so a script must not see it.
  TaggedUserdata{TaggedUserdata::Tag::vector, Sandbox::of(lua).temporaries.add(vector + Vec3{})}.push(lua);
}

inline const Vec3& vector_of(lua_State* lua, TaggedUserdata reference) {
  return Sandbox::of(lua).temporaries.vector(static_cast<std::uint32_t>(reference.number));
}

/// Returns null if the value is not a vector. The pointer is valid until the next vector is pushed.
inline const Vec3* to_vector(lua_State* lua, int index) {
  const TaggedUserdata reference = TaggedUserdata::at(lua, index);
  return reference.tag == TaggedUserdata::Tag::vector ? &vector_of(lua, reference) : nullptr;
}

/// Reads a `vec` or a list of three numbers. Throws `LuaError` if a component exceeds `largest_number`.
Vec3 vector_at(lua_State* lua, int index, std::string_view what);

}  // namespace gentity::lua
