#include "lua/sandbox/library.hpp"

#include <fmt/core.h>

#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/library_wrappers.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

int base_type(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushstring(lua, is_table(lua, 1) ? "table" : luaL_typename(lua, 1));
  return 1;
}

int base_tostring(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

/// The iterator that `pairs` returns. Its upvalues are the table, its sorted keys, and the number of keys visited. It
/// skips entries that are removed during the loop.
int visit_next_key(lua_State* lua) {
  for (lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));;) {
    lua_settop(lua, 0);
    lua_pushinteger(lua, ++visited);
    lua_replace(lua, lua_upvalueindex(3));
    if (lua_rawgeti(lua, lua_upvalueindex(2), visited) == LUA_TNIL) return 1;
    push_contents(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    const int found = lua_istable(lua, 2) ? lua_rawget(lua, 2) : lua_gettable(lua, 2);
    lua_remove(lua, 2);
    if (found != LUA_TNIL) return 2;
  }
}

int base_pairs(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  if (!is_table(lua, 1)) refuse(lua, 1, "the argument of pairs", "a table");
  lua_settop(lua, 1);
  const std::vector<StoredValue> keys = sorted_keys(lua, 1);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer count = 0; const StoredValue& key : keys) {
    push_value(lua, key);
    lua_rawseti(lua, 2, ++count);
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, guarded<visit_next_key>, 3);
  return 1;
}

int base_next(lua_State* lua) {
  if (!is_table(lua, 1)) refuse(lua, 1, "the argument of next", "a table");
  const StoredValue after = lua_isnoneornil(lua, 2) ? StoredValue() : key_at(lua, 2);
  push_contents(lua, 1);
  if (const auto id = to_table_id(lua, -1)) {
    const StoredTables::Entries& entries = stored_entries(lua, *id);
    if (const auto found = entries.upper_bound(after); found != entries.end()) {
      push_value(lua, found->first);
      push_value(lua, found->second);
      return 2;
    }
  } else {
    const std::vector<StoredValue> keys = sorted_keys(lua, 1);
    if (const auto found = std::ranges::upper_bound(keys, after, TableKeyOrder()); found != keys.end()) {
      push_value(lua, *found);
      lua_pushvalue(lua, -1);
      lua_rawget(lua, -3);
      return 2;
    }
  }
  lua_pushnil(lua);
  return 1;
}

int base_getmetatable(lua_State* lua) {
  lua_settop(lua, 1);
  if (!lua_istable(lua, 1) || lua_getmetatable(lua, 1) == 0) {
    lua_pushnil(lua);
    return 1;
  }
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) return 1;
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, proxies_table);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) == LUA_TNIL) lua_settop(lua, 2);
  return 1;
}

int base_setmetatable(lua_State* lua) {
  if (!is_table(lua, 1)) refuse(lua, 1, "the first argument", "a table");
  if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
    throw LuaError("this table's metatable cannot be changed");
  }
  lua_settop(lua, 2);
  push_contents(lua, 2);
  if (!lua_isnil(lua, 3)) {
    if (!lua_istable(lua, 3)) refuse(lua, 2, "a metatable", "nil, or a table that is not stored in the level");
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 3) != LUA_TNIL) throw LuaError("'__gc' would run at another time in each run");
    lua_pop(lua, 1);
  }
  lua_setmetatable(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

/// Calls the function at `index` with the values above it, and replaces them all with its results or its error.
bool call_protected(lua_State* lua, int index) {
  const bool worked = lua_pcall(lua, lua_gettop(lua) - index, LUA_MULTRET, 0) == LUA_OK;
  if (!worked) Sandbox::of(lua).charge_for_error();
  luaL_checkstack(lua, 2, nullptr);
  return worked;
}

int base_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushboolean(lua, call_protected(lua, 1));
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

/// Runs the handler after unwinding. Lua's own `xpcall` runs it where the error is raised, which may be inside the
/// count hook, where no instructions are counted.
int base_xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 1);
  lua_insert(lua, 3);
  const bool worked = call_protected(lua, 3);
  if (!worked) {
    lua_pushvalue(lua, 2);
    lua_insert(lua, 3);
    lua_pcall(lua, 1, 1, 0);
  }
  lua_pushboolean(lua, worked);
  lua_replace(lua, 2);
  return lua_gettop(lua) - 1;
}

int math_random(lua_State* lua) { return draw_random(lua, Sandbox::of(lua).level_to_change().random()); }

/// Wraps a library function whose work grows with the length of its first argument.
template <std::size_t bytes_per_instruction>
int charge_by_length(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) {
    Sandbox::of(lua).charge(static_cast<std::int64_t>(lua_rawlen(lua, 1) / bytes_per_instruction));
  }
  return call_builtin(lua);
}

void open_standard_library(lua_State* lua, const char* name, lua_CFunction opener,
                           std::initializer_list<const char*> left_out) {
  luaL_requiref(lua, name, opener, 1);
  for (const char* function : left_out) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, function);
  }
}

}  // namespace

void open_library(lua_State* lua) {
  open_standard_library(
      lua, LUA_GNAME, luaopen_base,
      {"collectgarbage", "dofile", "load", "loadfile", "print", "rawget", "rawlen", "rawset", "warn"});
  set_functions(lua, {{"type", base_type},
                      {"tostring", guarded<base_tostring>},
                      {"pairs", guarded<base_pairs>},
                      {"next", guarded<base_next>},
                      {"getmetatable", base_getmetatable},
                      {"setmetatable", guarded<base_setmetatable>},
                      {"pcall", base_pcall},
                      {"xpcall", base_xpcall}});
  wrap_builtins(lua, {"tonumber"}, guarded<charge_by_length<4>>);

  open_standard_library(lua, LUA_MATHLIBNAME, luaopen_math, {"randomseed"});
  set_functions(lua, {{"random", guarded<math_random>}});
  replace_math_library(lua);

  open_standard_library(lua, LUA_TABLIBNAME, luaopen_table, {});
  wrap_table_library(lua);

  open_standard_library(lua, LUA_STRLIBNAME, luaopen_string, {"dump", "pack", "packsize", "unpack"});
  wrap_builtins(lua, {"lower", "upper", "reverse"}, guarded<charge_by_length<4>>);
  wrap_builtins(lua, {"byte"}, guarded<call_builtin>);
  wrap_string_library(lua);

  open_standard_library(lua, LUA_UTF8LIBNAME, luaopen_utf8, {});
  wrap_builtins(lua, {"codepoint", "len", "offset"}, guarded<charge_by_length<4>>);
  lua_settop(lua, 0);
}

std::string plain_text(lua_State* lua, int index) {
  if (const Vec3* vector = to_vector(lua, index)) return fmt::format("({} {} {})", vector->x, vector->y, vector->z);
  if (const Entity entity = to_entity(lua, index)) {
    const Level& level = Sandbox::of(lua).level();
    return fmt::format("{} {}", level.alive(entity) ? level.classname(entity) : "freed entity", entity.slot);
  }
  switch (lua_type(lua, index)) {
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
    case LUA_TSTRING: {
      // Convert a copy, because `lua_tolstring` turns a number into a string in place.
      lua_pushvalue(lua, index);
      std::size_t size = 0;
      const char* characters = lua_tolstring(lua, -1, &size);
      std::string text(characters, size);
      lua_pop(lua, 1);
      return text;
    }
    default: return fmt::format("a {}", is_table(lua, index) ? "table" : luaL_typename(lua, index));
  }
}

std::string_view push_as_text(lua_State* lua, int index) {
  if (luaL_callmeta(lua, index, "__tostring") == 0) push_text(lua, plain_text(lua, index));
  return text_at(lua, -1, "the result of __tostring", Sandbox::of(lua).budget().longest_string);
}

std::string printed_line(lua_State* lua) {
  constexpr std::size_t longest = 1000;
  std::string line;
  const int count = lua_gettop(lua);
  for (int index = 1; index <= count && line.size() < longest; ++index, lua_settop(lua, count)) {
    line.append(index > 1 ? " " : "").append(push_as_text(lua, index));
  }
  return line.substr(0, longest);
}

int draw_random(lua_State* lua, Random& generator) {
  constexpr double widest = 1 << 30;
  constexpr double outcomes = 1U << 31;
  const int given = lua_gettop(lua);
  if (given == 0) {
    lua_pushnumber(lua, generator.next() / outcomes);
    return 1;
  }
  const lua_Integer low = given > 1 ? integer_at(lua, 1, "the lower bound", -widest, widest) : 1;
  const lua_Integer high = integer_at(lua, std::min(given, 2), "the upper bound", static_cast<double>(low), widest);
  lua_pushinteger(lua, low + static_cast<lua_Integer>(generator.pick(high - low + 1)));
  return 1;
}

}  // namespace gentity::lua
