// The sandbox's `table` library.
#include <numeric>

#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/library_wrappers.hpp"
#include "lua/sandbox/tables.hpp"

namespace gentity::lua {
namespace {

/// A length that exceeds any instruction budget, and is still far from overflow.
constexpr double longest_list = 1e15;

void charge_for(lua_State* lua, lua_Integer first, lua_Integer last) {
  const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
  Sandbox::of(lua).charge(static_cast<std::int64_t>(std::clamp(count, 0.0, longest_list)));
}

/// Each function calls this only once, because a `__len` may return a different length each time.
lua_Integer length_of_list(lua_State* lua) {
  if (!is_table(lua, 1)) refuse(lua, 1, "the list", "a table");
  const lua_Integer length = luaL_len(lua, 1);
  if (length < 0 || static_cast<double>(length) > longest_list) throw LuaError("the list's length is out of range");
  return length;
}

void copy_element(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int table_insert(lua_State* lua) {
  const lua_Integer end = length_of_list(lua) + 1;
  if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) throw LuaError("table.insert takes two or three arguments");
  const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
  charge_for(lua, position, end);
  for (lua_Integer at = end; at > position; --at) copy_element(lua, at - 1, at);
  lua_seti(lua, 1, position);
  return 0;
}

int table_remove(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  lua_Integer at = luaL_optinteger(lua, 2, length);
  luaL_argcheck(lua, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
  charge_for(lua, at, length);
  lua_geti(lua, 1, at);
  for (; at < length; ++at) copy_element(lua, at + 1, at);
  lua_pushnil(lua);
  lua_seti(lua, 1, at);
  return 1;
}

/// Wraps a function whose arguments `first` and `first + 1` are a range of the list, by default all of it.
template <int first>
int charge_by_range(lua_State* lua) {
  lua_settop(lua, first + 1);
  if (lua_isnil(lua, first + 1)) {
    lua_pushinteger(lua, length_of_list(lua));
    lua_replace(lua, first + 1);
  }
  charge_for(lua, luaL_optinteger(lua, first, 1), luaL_checkinteger(lua, first + 1));
  return call_builtin(lua);
}

int table_move(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  charge_for(lua, first, luaL_checkinteger(lua, 3));
  return call_builtin(lua);
}

/// A stable merge sort. Lua's own sort picks pivots by the clock, so the order of equal elements varies between runs.
int table_sort(lua_State* lua) {
  constexpr int values = 3;
  const lua_Integer length = length_of_list(lua);
  const bool has_order = !lua_isnoneornil(lua, 2);
  if (has_order) luaL_checktype(lua, 2, LUA_TFUNCTION);
  charge_for(lua, 1, 2 * length);
  lua_settop(lua, 2);
  lua_newtable(lua);
  for (lua_Integer at = 1; at <= length; ++at) {
    lua_geti(lua, 1, at);
    lua_rawseti(lua, values, at);
  }

  const auto before = [&](lua_Integer a, lua_Integer b) {
    Sandbox::of(lua).charge(1);
    lua_settop(lua, values);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, values, a);
    lua_rawgeti(lua, values, b);
    if (!has_order) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  };
  std::vector<lua_Integer> order(length);
  std::iota(order.begin(), order.end(), 1);
  std::vector<lua_Integer> merged(length);
  for (lua_Integer run = 1; run < length; run *= 2, order.swap(merged)) {
    const auto at = [&](lua_Integer position) { return order.begin() + std::min(position, length); };
    for (lua_Integer start = 0; start < length; start += 2 * run) {
      std::merge(at(start), at(start + run), at(start + run), at(start + 2 * run), merged.begin() + start, before);
    }
  }
  for (lua_Integer at = 0; at < length; ++at) {
    lua_rawgeti(lua, values, order[at]);
    lua_seti(lua, 1, at + 1);
  }
  return 0;
}

}  // namespace

void wrap_table_library(lua_State* lua) {
  set_functions(lua,
                {{"insert", guarded<table_insert>}, {"remove", guarded<table_remove>}, {"sort", guarded<table_sort>}});
  wrap_builtins(lua, {"concat"}, guarded<charge_by_range<3>>);
  wrap_builtins(lua, {"unpack"}, guarded<charge_by_range<2>>);
  wrap_builtins(lua, {"move"}, guarded<table_move>);
}

}  // namespace gentity::lua
