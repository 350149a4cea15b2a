#include "lua/api/declaration.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/write_rules.hpp"
#include "gentity/player.hpp"

namespace gentity::lua {
namespace {

[[noreturn]] void refuse_entity(const Level& level, Entity entity, std::string_view what, std::string_view wanted) {
  throw LuaError(fmt::format("{} is for {}, not for {}", in_quotes(what), wanted, entity_label(level, entity)));
}

/// Checks the entity that a method is called on. Returns false if the method does nothing to it.
bool accepts_receiver(lua_State* lua, const ApiFunction& method, Entity self) {
  const Sandbox& sandbox = Sandbox::of(lua);
  const Level& level = method.changes_level ? sandbox.level_to_change() : sandbox.level();
  if (!self) throw LuaError(fmt::format("call a method with a colon, as in entity:{}()", method.short_name));
  if (!level.alive(self)) {
    if (method.ignores_dead) return false;
    refuse_dead(self, "cannot call " + in_quotes(method.short_name));
  }
  if (method.on != EntityFilter::any) require_match(level, self, method.on, method.short_name);
  if (method.changes_level && method.changes_entity) require_changeable(level, self);
  return true;
}

int call_declared(lua_State* lua) {
  const auto& function = *static_cast<const ApiFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const Entity receiver = function.is_method ? to_entity(lua, 1) : Entity{};
  if (function.is_method && !accepts_receiver(lua, function, receiver)) return 0;
  Sandbox::of(lua).charge(function.cost.value_or(function.changes_level ? cost_of_method : 0));
  return function.thunk(lua, function, receiver);
}

}  // namespace

void Api::require_count(std::string_view name, std::span<const Argument> arguments, std::size_t count) {
  if (arguments.size() == count) return;
  throw std::logic_error(fmt::format("{} takes {} arguments, but names {}", name, count, arguments.size()));
}

void Api::add(ApiFunction declared, int argument_count) {
  require_count(declared.name, declared.arguments, argument_count);
  const std::string_view called = declared.is_method ? declared.short_name : declared.name;
  for (Argument& argument : declared.arguments) argument.label += fmt::format(" of {}", called);
  functions.push_back(std::move(declared));
}

void Api::bind_getter(ApiProperty& declared, void (*getter)(lua_State*, const Level&, Entity)) {
  declared.getter = reinterpret_cast<AnyFunction>(getter);
  declared.get = [](lua_State* lua, AnyFunction target, const Level& level, Entity self) {
    reinterpret_cast<void (*)(lua_State*, const Level&, Entity)>(target)(lua, level, self);
  };
}

void Api::bind_setter(ApiProperty& declared, void (*setter)(lua_State*, Level&, Entity)) {
  declared.setter = reinterpret_cast<AnyFunction>(setter);
  declared.set = [](lua_State* lua, const ApiProperty& property, Level& level, Entity self) {
    reinterpret_cast<void (*)(lua_State*, Level&, Entity)>(property.setter)(lua, level, self);
  };
}

void open_functions(lua_State* lua, const Api& api) {
  Sandbox::of(lua).api = &api;
  std::vector<std::pair<const ApiFunction*, int>> methods;
  for (const ApiFunction& function : api.functions) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Lua only carries the pointer
    lua_pushlightuserdata(lua, const_cast<ApiFunction*>(&function));
    lua_pushcclosure(lua, guarded<call_declared>, 1);
    if (function.is_method) {
      methods.emplace_back(&function, luaL_ref(lua, LUA_REGISTRYINDEX));
      continue;
    }
    lua_pushglobaltable(lua);
    luaL_getsubtable(lua, -1, std::string(function.name.substr(0, function.name.find('.'))).c_str());
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, std::string(function.short_name).c_str());
    lua_pop(lua, 3);
  }
  // These keys come last: as the registry grows for them, Lua moves the references to its array, which is quicker.
  for (const auto& [method, reference] : methods) {
    lua_pushinteger(lua, reference);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, method);
  }
}

int reference_of_method(lua_State* lua, const ApiFunction& method) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &method);
  const auto reference = static_cast<int>(lua_tointeger(lua, -1));
  lua_pop(lua, 1);
  return reference;
}

void require_match(const Level& level, Entity entity, EntityFilter filter, std::string_view what) {
  const bool is_player = gentity::is_player(level, entity);
  if (filter == EntityFilter::player && !is_player) refuse_entity(level, entity, what, "players");
  if (filter == EntityFilter::non_player && (is_player || entity == world_entity)) {
    refuse_entity(level, entity, what, "entities other than players and the world");
  }
  if (filter == EntityFilter::mod_class && own_class_fields(level, entity) == nullptr) {
    refuse_entity(level, entity, what, "entities of a mod's own classes");
  }
}

}  // namespace gentity::lua
