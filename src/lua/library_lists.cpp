#include "lua/library_lists.hpp"

#include <numeric>

#include "lua/arguments.hpp"
#include "lua/stock.hpp"
#include "lua/tables.hpp"

namespace gentity::lua {
namespace {

/// More than any budget, and far from overflow.
constexpr double longest_list = 1e15;

void charge_for(lua_State* lua, lua_Integer first, lua_Integer last) {
  const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
  Sandbox::of(lua).charge(static_cast<std::int64_t>(std::clamp(count, 0.0, longest_list)));
}

/// A `__len` may answer differently each time, so each function asks once.
lua_Integer length_of_list(lua_State* lua) {
  if (!is_table(lua, 1)) refuse(lua, 1, "the list", "a table");
  const lua_Integer length = luaL_len(lua, 1);
  if (length < 0 || static_cast<double>(length) > longest_list) throw Mistake("the list's length is out of range");
  return length;
}

void copy_element(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int insert(lua_State* lua) {
  const lua_Integer end = length_of_list(lua) + 1;
  if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) throw Mistake("table.insert takes two or three arguments");
  const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
  charge_for(lua, position, end);
  for (lua_Integer at = end; at > position; --at) copy_element(lua, at - 1, at);
  lua_seti(lua, 1, position);
  return 0;
}

int remove(lua_State* lua) {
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

/// For a function whose arguments from `first` on are a range that is the whole list by default.
template <int first>
int over_range(lua_State* lua) {
  lua_settop(lua, first + 1);
  if (lua_isnil(lua, first + 1)) {
    lua_pushinteger(lua, length_of_list(lua));
    lua_replace(lua, first + 1);
  }
  charge_for(lua, luaL_optinteger(lua, first, 1), luaL_checkinteger(lua, first + 1));
  return call_stock(lua);
}

int move(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  charge_for(lua, first, luaL_checkinteger(lua, 3));
  return call_stock(lua);
}

/// A merge sort. Lua's own picks its pivots by the clock, and so leaves equal elements in another order in each run.
int sort(lua_State* lua) {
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

void replace_list_functions(lua_State* lua) {
  set_functions(lua, {{"insert", guarded<insert>}, {"remove", guarded<remove>}, {"sort", guarded<sort>}});
  wrap_stock(lua, {"concat"}, guarded<over_range<3>>);
  wrap_stock(lua, {"unpack"}, guarded<over_range<2>>);
  wrap_stock(lua, {"move"}, guarded<move>);
}

}  // namespace gentity::lua
