// How W:ET's enums cross to and from Lua.
#pragma once

#include "gentity/et/script.hpp"
#include "gentity/et/weapon.hpp"
#include "lua/api/values.hpp"

namespace gentity::lua {

template <>
struct EnumNames<et::ScriptEvent> {
  static constexpr std::string_view type = "ScriptEvent";
  static constexpr const auto& names = et::script_event_names;
};

template <>
struct Value<et::Weapon> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "string"; }
  static et::Weapon read(lua_State* lua, int index, const Argument& /*as*/) {
    if (Sandbox::of(lua).catalog().game != GameKind::et) throw LuaError("this call is W:ET's");
    return static_cast<et::Weapon>(weapon_at(lua, index).number);
  }
};

}  // namespace gentity::lua
