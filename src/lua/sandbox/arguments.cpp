#include "lua/sandbox/arguments.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "lua/sandbox/library.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

std::string_view unchecked_text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

bool has_only_keys(lua_State* lua, int table, std::span<const std::string_view> names) {
  if (lua_type(lua, table) != LUA_TTABLE) return false;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || std::ranges::find(names, unchecked_text_at(lua, -2)) == names.end())
      return false;
  }
  return true;
}

}  // namespace

void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted) {
  std::string shown = lua_isnone(lua, index) ? "missing" : plain_text(lua, index);
  if (lua_type(lua, index) == LUA_TSTRING) shown = in_quotes(shown);
  throw LuaError(fmt::format("{} must be {}, but is {}", what, wanted, shown));
}

void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  throw LuaError(unknown_name(what, name, names));
}

double number_at(lua_State* lua, int index, std::string_view what, double low, double high) {
  if (lua_type(lua, index) == LUA_TNUMBER) {
    const double number = lua_tonumber(lua, index);
    if (number >= low && number <= high) return number;
  }
  refuse(lua, index, what, fmt::format("a number from {} to {}", low, high));
}

bool boolean_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_isboolean(lua, index)) refuse(lua, index, what, "true or false");
  return lua_toboolean(lua, index) != 0;
}

std::string_view text_at(lua_State* lua, int index, std::string_view what, std::size_t longest) {
  if (lua_type(lua, index) != LUA_TSTRING) refuse(lua, index, what, "a string");
  const std::string_view text = unchecked_text_at(lua, index);
  if (text.size() > longest) throw LuaError(fmt::format("{} has at most {} bytes", what, longest));
  return text;
}

std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names) {
  return require_named(what, text_at(lua, index, what), names) - names.begin();
}

const GearCatalog::Gear& gear_at(lua_State* lua, int index, std::string_view what,
                                 std::span<const GearCatalog::Gear> gear) {
  return *require_named(what, text_at(lua, index, what), gear, &GearCatalog::Gear::name);
}

Means means_at(lua_State* lua, int index) {
  std::vector<std::string_view> names(static_cast<std::size_t>(Sandbox::of(lua).catalog().last_means) + 1);
  for (std::size_t means = 0; means < names.size(); ++means) names[means] = to_string(static_cast<Means>(means));
  return static_cast<Means>(choice_at(lua, index, "means of death", names));
}

void for_each_named(lua_State* lua, int table, std::string_view entries, const EntryVisitor& visit) {
  const int top = lua_gettop(lua);
  for (const StoredValue& key : sorted_keys(lua, table)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) throw LuaError(fmt::format("each {} needs a name, as in {{name = ...}}", entries));
    push_text(lua, *name);
    lua_gettable(lua, table);
    visit(*name, top + 1);
    lua_settop(lua, top);
  }
}

std::string key_text_at(lua_State* lua, int index, std::string_view what) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0 ? "1" : "0";
  if (lua_type(lua, index) == LUA_TSTRING) return std::string(text_at(lua, index, what));
  if (lua_type(lua, index) == LUA_TNUMBER) {
    constexpr double widest_flags = 0x7FFFFFFF;
    return fmt::format("{}", number_at(lua, index, what, -widest_flags, widest_flags));
  }
  if (!is_table(lua, index) && to_vector(lua, index) == nullptr) {
    refuse(lua, index, what, "a number, boolean, string or vector");
  }
  const Vec3 vector = vector_at(lua, index, what);
  return fmt::format("{} {} {}", vector.x, vector.y, vector.z);
}

std::vector<KeyValue> key_values_at(lua_State* lua, int index, std::string_view what) {
  if (!is_table(lua, index)) refuse(lua, index, what, "a table of names and values");
  std::vector<KeyValue> pairs;
  for_each_named(lua, index, fmt::format("entry of {}", what),
                 [&](const std::string& name, int at) { pairs.push_back({name, key_text_at(lua, at, name)}); });
  return pairs;
}

OptionTable::OptionTable(lua_State* lua, int index, std::span<const std::string_view> names)
    : lua_(lua), index_(lua_isnoneornil(lua, index) ? 0 : lua_absindex(lua, index)) {
  if (index_ == 0) return;
  if (!is_table(lua, index_)) refuse(lua, index_, "the argument", "a table");
  luaL_checkstack(lua, static_cast<int>(names.size()) + LUA_MINSTACK, nullptr);
  const int top = lua_gettop(lua);
  push_contents(lua, index_);
  const bool all_keys_are_known = has_only_keys(lua, top + 1, names);
  lua_settop(lua, top);
  if (all_keys_are_known) return;
  for (const StoredValue& key : sorted_keys(lua, index_)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) throw LuaError("each entry needs a name: " + joined(names, ", "));
    require_named("option", *name, names);
  }
}

int OptionTable::find(const char* name) const {
  if (index_ == 0) return 0;
  if (lua_getfield(lua_, index_, name) != LUA_TNIL) return lua_gettop(lua_);
  lua_pop(lua_, 1);
  return 0;
}

int OptionTable::require(const char* name) const {
  const int index = find(name);
  if (index == 0) throw LuaError(fmt::format("the option {} is missing", in_quotes(name)));
  return index;
}

}  // namespace gentity::lua
