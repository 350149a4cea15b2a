// Entities, stored tables, vectors and obstacles as Lua holds them: a light userdata whose bits are a kind and a
// number. So they cost no memory, and compare with `==`.
#pragma once

#include <bit>

#include "lua/sandbox.hpp"
#include "lua/value.hpp"

namespace gentity::lua {

struct Reference {
  /// In the top bits, which are clear in the address of any other userdata.
  enum class Kind : std::uint8_t { none, entity, table, vector, obstacle };
  static constexpr int number_bits = 60;

  Kind kind = Kind::none;
  std::uint64_t number = 0;

  static Reference at(lua_State* lua, int index) {
    const auto bits = std::bit_cast<std::uint64_t>(lua_touserdata(lua, index));
    return {static_cast<Kind>(bits >> number_bits), bits & ((std::uint64_t{1} << number_bits) - 1)};
  }
  void push(lua_State* lua) const {
    lua_pushlightuserdata(lua, std::bit_cast<void*>(static_cast<std::uint64_t>(kind) << number_bits | number));
  }

  /// Null for another kind.
  [[nodiscard]] Entity entity() const {
    if (kind != Kind::entity) return {};
    return {static_cast<std::uint32_t>(number % Pool::slot_limit),
            static_cast<std::uint32_t>(number / Pool::slot_limit)};
  }
};
static_assert(std::countr_zero(Pool::slot_limit) + 32 <= Reference::number_bits);

/// A null handle is nil.
inline void push_entity(lua_State* lua, Entity entity) {
  if (!entity) return lua_pushnil(lua);
  Reference{Reference::Kind::entity, std::uint64_t{entity.generation} * Pool::slot_limit + entity.slot}.push(lua);
}

/// Null for any other value. It may be dead.
inline Entity to_entity(lua_State* lua, int index) { return Reference::at(lua, index).entity(); }

inline void push_table_id(lua_State* lua, TableId id) {
  Reference{Reference::Kind::table, static_cast<std::uint64_t>(id.number)}.push(lua);
}

inline std::optional<TableId> to_table_id(lua_State* lua, int index) {
  const Reference reference = Reference::at(lua, index);
  if (reference.kind != Reference::Kind::table) return std::nullopt;
  return TableId{static_cast<std::int64_t>(reference.number)};
}

}  // namespace gentity::lua
