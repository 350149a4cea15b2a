// Lua holds an entity, stored table, vector or trace result as a light userdata whose bits are a tag and a number. So
// these values allocate nothing, and compare with `==`.
#pragma once

#include <bit>

#include "engine/core/pool.hpp"
#include "lua/sandbox/sandbox.hpp"
#include "lua/sandbox/stored_values.hpp"

namespace gentity::lua {

struct PackingOf {
  lua_State* lua;

  PointerPacking& operator()() const { return Sandbox::of(lua).temporaries.handles(); }
};

struct TaggedUserdata {
  /// `none` is that of a real userdata, and of any other value.
  enum class Tag : std::uint8_t { entity, table, vector, obstacle, none };
  static_assert(static_cast<unsigned>(Tag::none) == PointerPacking::kinds);

  Tag tag = Tag::none;
  std::uint64_t number = 0;

  static TaggedUserdata at(lua_State* lua, int index) {
    const auto word = std::bit_cast<std::uintptr_t>(lua_touserdata(lua, index));
    if (!PointerPacking::is_packed(word)) return {};
    return {static_cast<Tag>(PointerPacking::kind_of(word)), PointerPacking::number_of(word, PackingOf{lua})};
  }
  void push(lua_State* lua) const {
    lua_pushlightuserdata(
        lua, std::bit_cast<void*>(PointerPacking::pack(static_cast<unsigned>(tag), number, PackingOf{lua})));
  }

  /// Returns a null handle if the tag is not `entity`.
  [[nodiscard]] Entity entity() const {
    if (tag != Tag::entity) return {};
    return {static_cast<std::uint32_t>(number % EntityPool::slot_limit),
            static_cast<std::uint32_t>(number / EntityPool::slot_limit)};
  }
};
static_assert(std::countr_zero(EntityPool::slot_limit) + 32 <= PointerPacking::number_bits);

/// Pushes nil for a null handle.
inline void push_entity(lua_State* lua, Entity entity) {
  if (!entity) return lua_pushnil(lua);
  TaggedUserdata{TaggedUserdata::Tag::entity, std::uint64_t{entity.generation} * EntityPool::slot_limit + entity.slot}
      .push(lua);
}

/// Returns a null handle if the value is not an entity. The entity may be dead.
inline Entity to_entity(lua_State* lua, int index) { return TaggedUserdata::at(lua, index).entity(); }

inline void push_table_id(lua_State* lua, TableId id) {
  TaggedUserdata{TaggedUserdata::Tag::table, static_cast<std::uint64_t>(id.number)}.push(lua);
}

inline std::optional<TableId> to_table_id(lua_State* lua, int index) {
  const TaggedUserdata reference = TaggedUserdata::at(lua, index);
  if (reference.tag != TaggedUserdata::Tag::table) return std::nullopt;
  return TableId{static_cast<std::int64_t>(reference.number)};
}

}  // namespace gentity::lua
