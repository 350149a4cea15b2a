#include "lua/tables.hpp"

#include <fmt/core.h>

#include <limits>

#include "lua/arguments.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr int deepest_table = 100;
/// In instructions.
constexpr int cost_of_entry = 10;
constexpr int bytes_per_instruction = 64;

Tables& tables_of(Level& level) {
  auto* tables = level.find<Tables>(world_entity);
  if (tables == nullptr) throw Mistake("only a level with mods can store tables");
  return *tables;
}

/// Nil for what is no key, and for tables and vectors.
Value simple_value_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) != 0) return std::int64_t{lua_tointeger(lua, index)};
      return lua_tonumber(lua, index);
    case LUA_TSTRING: return std::string(text_at(lua, index, "a string", std::numeric_limits<std::size_t>::max()));
    default: break;
  }
  if (const Entity entity = to_entity(lua, index)) return entity;
  return {};
}

std::int64_t cost_of(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return cost_of_entry + (text != nullptr ? std::ssize(*text) / bytes_per_instruction : 0);
}

/// From now on the table at `index` only stands for the stored one.
void make_shell(lua_State* lua, int index, TableId id) {
  lua_createtable(lua, 0, 5);
  for (const char* field : {"__index", "__newindex", contents_field}) {
    push_table_id(lua, id);
    lua_setfield(lua, -2, field);
  }
  set_functions(lua, {{"__len", guarded<stored_length>}});
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, index);
}

Value store(lua_State* lua, int index, int depth);

/// A constant is copied. A script's own table becomes a shell, so that what the script does to it later is not lost.
TableId store_table(lua_State* lua, int index, int depth) {
  if (depth > deepest_table) throw Mistake(fmt::format("tables nest more than {} deep", deepest_table));
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  const int top = lua_gettop(lua);
  const int contents = top + 1;
  push_contents(lua, index);
  std::optional<TableId> id = to_table_id(lua, contents);
  if (!id) {
    if (lua_getmetatable(lua, contents) != 0) throw Mistake("a table with a metatable cannot be saved with the level");
    const bool is_own = lua_rawequal(lua, index, contents) != 0;
    Sandbox& sandbox = Sandbox::of(lua);
    Tables& tables = tables_of(sandbox.level_to_change());
    const std::vector<Value> keys = sorted_keys(lua, contents);
    id = tables.add(sandbox.mod_number);
    if (is_own) make_shell(lua, index, *id);
    for (const Value& key : keys) {
      push_value(lua, key);
      lua_pushvalue(lua, -1);
      lua_rawget(lua, contents);
      tables.set(*id, key, store(lua, contents + 2, depth + 1));
      lua_pop(lua, 1);
      lua_pushnil(lua);
      if (is_own) lua_rawset(lua, contents);
      lua_settop(lua, contents);
    }
  }
  lua_settop(lua, top);
  return *id;
}

Value store(lua_State* lua, int index, int depth) {
  Value value = simple_value_at(lua, index);
  if (!std::holds_alternative<std::monostate>(value) || lua_isnil(lua, index)) {
    if (std::holds_alternative<std::string>(value)) Sandbox::of(lua).charge(cost_of(value));
    return value;
  }
  if (const Vec3* vector = to_vector(lua, index)) return *vector;
  if (is_table(lua, index)) return store_table(lua, index, depth);
  refuse(lua, index, "what is saved with the level", "a boolean, number, string, vector, entity or table of those");
}

}  // namespace

void push_contents(lua_State* lua, int index) {
  if (!lua_istable(lua, index) || luaL_getmetafield(lua, index, contents_field) == LUA_TNIL) {
    return lua_pushvalue(lua, index);
  }
  if (!is_table(lua, -1)) throw Mistake("a metatable's '__contents' is not for scripts to set");
}

const Tables::Entries& stored_entries(lua_State* lua, TableId id) {
  return tables_of(Sandbox::of(lua).level()).entries(id);
}

std::vector<Value> sorted_keys(lua_State* lua, int index) {
  std::vector<Value> keys;
  push_contents(lua, index);
  if (const auto id = to_table_id(lua, -1)) {
    for (const auto& [key, value] : stored_entries(lua, *id)) keys.push_back(key);
  } else {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) keys.push_back(simple_value_at(lua, -2));
    std::ranges::sort(keys, KeyOrder());
  }
  lua_pop(lua, 1);
  std::int64_t cost = 0;
  for (const Value& key : keys) cost += cost_of(key);
  Sandbox::of(lua).charge(cost);
  if (!keys.empty() && std::holds_alternative<std::monostate>(keys.front())) {
    throw Mistake("only keys that are booleans, numbers, strings or entities have the same order in every run");
  }
  return keys;
}

Value key_at(lua_State* lua, int index) {
  Value key = simple_value_at(lua, index);
  Sandbox::of(lua).charge(cost_of(key));
  const auto* number = std::get_if<double>(&key);
  if (std::holds_alternative<std::monostate>(key) || (number != nullptr && std::isnan(*number))) {
    refuse(lua, index, "the key", "a boolean, number, string or entity");
  }
  int is_whole = 0;
  const std::int64_t whole = number != nullptr ? lua_tointegerx(lua, index, &is_whole) : 0;
  return is_whole != 0 ? whole : key;
}

Value value_at(lua_State* lua, int index) { return store(lua, lua_absindex(lua, index), 1); }

void push_value(lua_State* lua, const Value& value) {
  std::visit(
      [lua]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, std::monostate>) lua_pushnil(lua);
        if constexpr (std::is_same_v<T, bool>) lua_pushboolean(lua, held);
        if constexpr (std::is_same_v<T, std::int64_t>) lua_pushinteger(lua, held);
        if constexpr (std::is_same_v<T, double>) lua_pushnumber(lua, held);
        if constexpr (std::is_same_v<T, std::string>) push_text(lua, held);
        if constexpr (std::is_same_v<T, Entity>) push_entity(lua, held);
        if constexpr (std::is_same_v<T, Vec3>) push_vector(lua, held);
        if constexpr (std::is_same_v<T, TableId>) push_table_id(lua, held);
      },
      value);
}

void push_figure(lua_State* lua, double number) {
  const bool is_small = std::fabs(number) <= longest_ms;
  const auto whole = static_cast<std::int64_t>(is_small ? number : 0);
  if (static_cast<double>(whole) == number) return lua_pushinteger(lua, whole);
  lua_pushnumber(lua, number);
}

void push_member(lua_State* lua, const Member& member, const Value& value) {
  // Most fields hold one of these two.
  if (const auto* count = std::get_if<std::int64_t>(&value)) return lua_pushinteger(lua, *count);
  if (const auto* entity = std::get_if<Entity>(&value)) return push_entity(lua, *entity);
  const double* figure = member.is_key ? std::get_if<double>(&value) : nullptr;
  figure != nullptr ? push_figure(lua, *figure) : push_value(lua, value);
}

int read_stored(lua_State* lua) {
  const Tables::Entries& entries = stored_entries(lua, *to_table_id(lua, 1));
  if (lua_isnil(lua, 2)) return 0;
  const auto found = entries.find(key_at(lua, 2));
  if (found == entries.end()) return 0;
  push_value(lua, found->second);
  return 1;
}

int write_stored(lua_State* lua) {
  Tables& tables = tables_of(Sandbox::of(lua).level_to_change());
  const Value key = key_at(lua, 2);
  tables.set(*to_table_id(lua, 1), key, value_at(lua, 3));
  return 0;
}

int stored_length(lua_State* lua) {
  push_contents(lua, 1);
  const auto id = to_table_id(lua, -1);
  if (!id) throw Mistake("only a table or a string has a '#'; a vector has length()");
  const Tables::Entries& entries = stored_entries(lua, *id);
  const auto past = entries.upper_bound(std::numeric_limits<std::int64_t>::max());
  const auto* last = past != entries.begin() ? std::get_if<std::int64_t>(&std::prev(past)->first) : nullptr;
  lua_pushinteger(lua, last != nullptr && entries.contains(std::int64_t{1}) ? *last : 0);
  return 1;
}

}  // namespace gentity::lua
