// Lists the names of the API, so that the manual and the type definitions can be held to it.
#include <fmt/core.h>

#include "lua/declaring.hpp"
#include "lua/handles.hpp"
#include "lua/mods.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {

std::vector<std::string> vocabulary() {
  std::vector<std::string> names;
  Script script;
  open_mod_functions(script, GameKind::arena);
  for (const char* table : {"mod", "level"}) {
    lua_getglobal(script.lua(), table);
    for (lua_pushnil(script.lua()); lua_next(script.lua(), -2) != 0; lua_pop(script.lua(), 1)) {
      names.push_back(fmt::format("{}.{}", table, lua_tostring(script.lua(), -2)));
    }
  }
  for (const Property& property : entity_properties()) names.push_back(fmt::format("Entity.{}", property.name));
  for (const luaL_Reg& method : entity_methods()) names.push_back(fmt::format("Entity.{}", method.name));
  for (const std::string& name : vector_names()) names.push_back("Vector." + name);
  for (const std::string_view hook : hook_names) names.push_back(fmt::format("hook.{}", hook));
  std::ranges::sort(names);
  return names;
}

}  // namespace gentity::lua
