#include "lua/sandbox/tables.hpp"

#include <fmt/core.h>

#include <limits>

#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr int deepest_table = 100;
/// The cost of reading or writing a table's entry, in instructions.
constexpr int cost_of_entry = 10;
constexpr int bytes_per_instruction = 64;

StoredTables& tables_of(Level& level) {
  auto* tables = level.find<StoredTables>(world_entity);
  if (tables == nullptr) throw LuaError("only a level with mods can store tables");
  return *tables;
}

/// Reads a boolean, number, string or entity. Returns nil for any other value.
StoredValue simple_value_at(lua_State* lua, int index) {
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

std::int64_t cost_of(const StoredValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return cost_of_entry + (text != nullptr ? std::ssize(*text) / bytes_per_instruction : 0);
}

/// Turns the Lua table at `index` into a proxy for the stored table.
void make_proxy(lua_State* lua, int index, TableId id) {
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

StoredValue store(lua_State* lua, int index, int depth);

/// Copies a table into the level. A temporary table becomes a proxy, so that later writes to it reach the stored copy.
TableId store_table(lua_State* lua, int index, int depth) {
  if (depth > deepest_table) throw LuaError(fmt::format("tables nest more than {} deep", deepest_table));
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  const int top = lua_gettop(lua);
  const int contents = top + 1;
  push_contents(lua, index);
  std::optional<TableId> id = to_table_id(lua, contents);
  if (!id) {
    if (lua_getmetatable(lua, contents) != 0) throw LuaError("a table with a metatable cannot be saved with the level");
    const bool is_own = lua_rawequal(lua, index, contents) != 0;
    Sandbox& sandbox = Sandbox::of(lua);
    StoredTables& tables = tables_of(sandbox.level_to_change());
    const std::vector<StoredValue> keys = sorted_keys(lua, contents);
    id = tables.add(sandbox.mod_number);
    if (is_own) make_proxy(lua, index, *id);
    for (const StoredValue& key : keys) {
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

StoredValue store(lua_State* lua, int index, int depth) {
  StoredValue value = simple_value_at(lua, index);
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
  if (!is_table(lua, -1)) throw LuaError("a metatable's '__contents' is not for scripts to set");
}

const StoredTables::Entries& stored_entries(lua_State* lua, TableId id) {
  return tables_of(Sandbox::of(lua).level()).entries(id);
}

std::vector<StoredValue> sorted_keys(lua_State* lua, int index) {
  std::vector<StoredValue> keys;
  push_contents(lua, index);
  if (const auto id = to_table_id(lua, -1)) {
    for (const auto& [key, value] : stored_entries(lua, *id)) keys.push_back(key);
  } else {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) keys.push_back(simple_value_at(lua, -2));
    std::ranges::sort(keys, TableKeyOrder());
  }
  lua_pop(lua, 1);
  std::int64_t cost = 0;
  for (const StoredValue& key : keys) cost += cost_of(key);
  Sandbox::of(lua).charge(cost);
  if (!keys.empty() && std::holds_alternative<std::monostate>(keys.front())) {
    throw LuaError("only keys that are booleans, numbers, strings or entities have the same order in every run");
  }
  return keys;
}

StoredValue key_at(lua_State* lua, int index) {
  StoredValue key = simple_value_at(lua, index);
  Sandbox::of(lua).charge(cost_of(key));
  const auto* number = std::get_if<double>(&key);
  if (std::holds_alternative<std::monostate>(key) || (number != nullptr && std::isnan(*number))) {
    refuse(lua, index, "the key", "a boolean, number, string or entity");
  }
  int is_whole = 0;
  const std::int64_t whole = number != nullptr ? lua_tointegerx(lua, index, &is_whole) : 0;
  return is_whole != 0 ? whole : key;
}

StoredValue value_at(lua_State* lua, int index) { return store(lua, lua_absindex(lua, index), 1); }

void push_value(lua_State* lua, const StoredValue& value) {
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

void push_key_number(lua_State* lua, double number) {
  const bool is_small = std::fabs(number) <= longest_ms;
  const auto whole = static_cast<std::int64_t>(is_small ? number : 0);
  if (static_cast<double>(whole) == number) return lua_pushinteger(lua, whole);
  lua_pushnumber(lua, number);
}

void push_member(lua_State* lua, const FieldDefinition& member, const StoredValue& value) {
  // A fast path: most fields hold an integer, an entity or a vector.
  if (const auto* count = std::get_if<std::int64_t>(&value)) return lua_pushinteger(lua, *count);
  if (const auto* entity = std::get_if<Entity>(&value)) return push_entity(lua, *entity);
  if (const auto* vector = std::get_if<Vec3>(&value)) return push_vector(lua, *vector);
  const double* figure = member.is_key ? std::get_if<double>(&value) : nullptr;
  figure != nullptr ? push_key_number(lua, *figure) : push_value(lua, value);
}

int read_stored(lua_State* lua) {
  const StoredTables::Entries& entries = stored_entries(lua, *to_table_id(lua, 1));
  if (lua_isnil(lua, 2)) return 0;
  const auto found = entries.find(key_at(lua, 2));
  if (found == entries.end()) return 0;
  push_value(lua, found->second);
  return 1;
}

int write_stored(lua_State* lua) {
  StoredTables& tables = tables_of(Sandbox::of(lua).level_to_change());
  const StoredValue key = key_at(lua, 2);
  tables.set(*to_table_id(lua, 1), key, value_at(lua, 3));
  return 0;
}

int stored_length(lua_State* lua) {
  push_contents(lua, 1);
  const auto id = to_table_id(lua, -1);
  if (!id) throw LuaError("only a table or a string has a '#'; a vector has length()");
  const StoredTables::Entries& entries = stored_entries(lua, *id);
  const auto past = entries.upper_bound(std::numeric_limits<std::int64_t>::max());
  const auto* last = past != entries.begin() ? std::get_if<std::int64_t>(&std::prev(past)->first) : nullptr;
  lua_pushinteger(lua, last != nullptr && entries.contains(std::int64_t{1}) ? *last : 0);
  return 1;
}

}  // namespace gentity::lua
