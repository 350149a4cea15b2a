// Entities in Lua. A name on a handle is, in this order: a key or field that a mod declared, something that every
// entity has, or a key of one of the game's parts.
#pragma once

#include <span>

#include "lua/references.hpp"

namespace gentity::lua {

/// Opens vectors too, which share the metatable.
void open_handles(lua_State* lua);

[[noreturn]] void refuse_dead(Entity entity, std::string_view what);

/// Throws `Mistake` for anything but a live entity.
Entity entity_at(lua_State* lua, int index, std::string_view what);
/// Null for index 0, nil and false. It may be dead.
Entity optional_entity_at(lua_State* lua, int index, std::string_view what);

/// Pushes them as a list.
void push_entities(lua_State* lua, std::span<const Entity> entities);

/// The kinds of entity that a property or method is for.
enum class Kind : std::uint8_t {
  any,
  player,
  thing,  ///< Neither a player nor the world.
  own,    ///< Of a class that a mod declares. The game's classes rely on how they move and what they show.
};

/// Throws `Mistake` unless the live entity is of this kind.
void require_kind(const Level& level, Entity entity, Kind kind, std::string_view what);

struct Property {
  const char* name;
  /// Pushes one value.
  void (*get)(lua_State* lua, const Level& level, Entity self);
  /// From the value at index 3. Null if it is read-only.
  void (*set)(lua_State* lua, Level& level, Entity self) = nullptr;
  Kind settable_on = Kind::any;
};

std::span<const Property> entity_properties();
std::span<const luaL_Reg> entity_methods();

}  // namespace gentity::lua
