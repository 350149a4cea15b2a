// `vec`: an immutable vector of three floats, as the level has them.
#pragma once

#include "lua/references.hpp"

namespace gentity::lua {

/// Adds `vec`, and the arithmetic to the metatable of references, which is at the top of the stack.
void open_vectors(lua_State* lua);

/// Its components and methods.
std::vector<std::string> vector_names();

/// The `__index` of a vector.
int read_vector(lua_State* lua, Vec3 vector);

inline void push_vector(lua_State* lua, Vec3 vector) {
  // A save does not keep the sign of a zero, so a script must not see it.
  Reference{Reference::Kind::vector, Sandbox::of(lua).scratch.add(vector + Vec3{})}.push(lua);
}

inline const Vec3& vector_of(lua_State* lua, Reference reference) {
  return Sandbox::of(lua).scratch.vector(static_cast<std::uint32_t>(reference.number));
}

/// Null for any other value. It lasts until the next vector is pushed.
inline const Vec3* to_vector(lua_State* lua, int index) {
  const Reference reference = Reference::at(lua, index);
  return reference.kind == Reference::Kind::vector ? &vector_of(lua, reference) : nullptr;
}

/// A `vec` or a list of three numbers, within `largest_number`. Throws `Mistake`.
Vec3 vector_at(lua_State* lua, int index, std::string_view what);

}  // namespace gentity::lua
