// Entities and stored tables as Lua holds them: a light userdata whose bits are the handle. So they cost no memory,
// compare with `==`, and serve as keys.
#pragma once

#include <bit>

#include "lua/sandbox.hpp"
#include "lua/value.hpp"

namespace gentity::lua {

namespace reference {
inline constexpr int slot_bits = std::countr_zero(Pool::slot_limit);
inline constexpr std::uint64_t table_bit = std::uint64_t{1} << 63;

/// 0 for any other value.
inline std::uint64_t bits_at(lua_State* lua, int index) {
  return lua_islightuserdata(lua, index) ? std::bit_cast<std::uint64_t>(lua_touserdata(lua, index)) : 0;
}
inline Entity entity_of(std::uint64_t bits) {
  return {static_cast<std::uint32_t>(bits % Pool::slot_limit), static_cast<std::uint32_t>(bits >> slot_bits)};
}
}  // namespace reference

/// A null handle is nil.
inline void push_entity(lua_State* lua, Entity entity) {
  if (!entity) return lua_pushnil(lua);
  lua_pushlightuserdata(lua,
                        std::bit_cast<void*>(std::uint64_t{entity.generation} << reference::slot_bits | entity.slot));
}

/// Null for any other value. It may be dead.
inline Entity to_entity(lua_State* lua, int index) {
  const std::uint64_t bits = reference::bits_at(lua, index);
  return (bits & reference::table_bit) == 0 ? reference::entity_of(bits) : Entity{};
}

inline void push_table_id(lua_State* lua, TableId id) {
  lua_pushlightuserdata(lua, std::bit_cast<void*>(static_cast<std::uint64_t>(id.number) | reference::table_bit));
}

inline std::optional<TableId> to_table_id(lua_State* lua, int index) {
  const std::uint64_t bits = reference::bits_at(lua, index);
  if ((bits & reference::table_bit) == 0) return std::nullopt;
  return TableId{static_cast<std::int64_t>(bits ^ reference::table_bit)};
}

}  // namespace gentity::lua
