#include "lua/arguments.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "lua/library.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

std::string_view any_text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

bool has_only(lua_State* lua, int table, std::span<const std::string_view> names) {
  if (lua_type(lua, table) != LUA_TTABLE) return false;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || std::ranges::find(names, any_text_at(lua, -2)) == names.end()) return false;
  }
  return true;
}

}  // namespace

void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted) {
  std::string shown = lua_isnone(lua, index) ? "missing" : plain_text(lua, index);
  if (lua_type(lua, index) == LUA_TSTRING) shown = in_quotes(shown);
  throw Mistake(fmt::format("{} must be {}, but is {}", what, wanted, shown));
}

void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  std::string advice = did_you_mean(name, names);
  if (advice.empty() && !names.empty() && names.size() <= most_listed) {
    advice = "; the choices are " + joined(names, ", ");
  }
  throw Mistake(fmt::format("there is no {} {}{}", what, in_quotes(name), advice));
}

double number_at(lua_State* lua, int index, std::string_view what, double low, double high) {
  if (lua_type(lua, index) == LUA_TNUMBER) {
    const double number = lua_tonumber(lua, index);
    if (number >= low && number <= high) return number;
  }
  refuse(lua, index, what, fmt::format("a number from {} to {}", low, high));
}

bool flag_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_isboolean(lua, index)) refuse(lua, index, what, "true or false");
  return lua_toboolean(lua, index) != 0;
}

std::string_view text_at(lua_State* lua, int index, std::string_view what, std::size_t longest) {
  if (lua_type(lua, index) != LUA_TSTRING) refuse(lua, index, what, "a string");
  const std::string_view text = any_text_at(lua, index);
  if (text.size() > longest) throw Mistake(fmt::format("{} has at most {} bytes", what, longest));
  return text;
}

std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names) {
  const std::string_view name = text_at(lua, index, what);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) refuse_name(what, name, std::vector<std::string>(names.begin(), names.end()));
  return found - names.begin();
}

const Catalog::Gear& gear_at(lua_State* lua, int index, std::string_view what, std::span<const Catalog::Gear> gear) {
  const std::string_view name = text_at(lua, index, what);
  const auto found = std::ranges::find(gear, name, &Catalog::Gear::name);
  if (found != gear.end()) return *found;
  std::vector<std::string> names;
  for (const Catalog::Gear& each : gear) names.emplace_back(each.name);
  refuse_name(what, name, names);
}

int missile_weapon_at(lua_State* lua, int index) {
  const Catalog& catalog = Sandbox::of(lua).catalog();
  const std::string_view name = index != 0 ? text_at(lua, index, "weapon") : catalog.usual_missile;
  std::vector<std::string> names;
  for (const Catalog::Gear& weapon : catalog.weapons) {
    if (weapon.flies && weapon.name == name) return weapon.number;
    if (weapon.flies) names.emplace_back(weapon.name);
  }
  refuse_name("weapon with a missile", name, names);
}

Means means_at(lua_State* lua, int index) {
  std::vector<std::string_view> names(static_cast<std::size_t>(Sandbox::of(lua).catalog().last_means) + 1);
  for (std::size_t means = 0; means < names.size(); ++means) names[means] = to_string(static_cast<Means>(means));
  return static_cast<Means>(choice_at(lua, index, "means of death", names));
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
  for (const Value& key : sorted_keys(lua, index)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) throw Mistake(fmt::format("each entry of {} needs a name, as in {{name = ...}}", what));
    push_text(lua, *name);
    lua_gettable(lua, index);
    pairs.push_back({*name, key_text_at(lua, lua_gettop(lua), *name)});
    lua_pop(lua, 1);
  }
  return pairs;
}

Options::Options(lua_State* lua, int index, std::span<const std::string_view> names)
    : lua_(lua), index_(lua_isnoneornil(lua, index) ? 0 : lua_absindex(lua, index)) {
  if (index_ == 0) return;
  if (!is_table(lua, index_)) refuse(lua, index_, "the argument", "a table");
  luaL_checkstack(lua, static_cast<int>(names.size()) + LUA_MINSTACK, nullptr);
  const int top = lua_gettop(lua);
  push_contents(lua, index_);
  const bool is_plainly_right = has_only(lua, top + 1, names);
  lua_settop(lua, top);
  if (is_plainly_right) return;
  for (const Value& key : sorted_keys(lua, index_)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) throw Mistake("each entry needs a name: " + joined(names, ", "));
    if (std::ranges::find(names, *name) != names.end()) continue;
    refuse_name("option", *name, std::vector<std::string>(names.begin(), names.end()));
  }
}

int Options::find(const char* name) const {
  if (index_ == 0) return 0;
  if (lua_getfield(lua_, index_, name) != LUA_TNIL) return lua_gettop(lua_);
  lua_pop(lua_, 1);
  return 0;
}

int Options::require(const char* name) const {
  const int index = find(name);
  if (index == 0) throw Mistake(fmt::format("the option {} is missing", in_quotes(name)));
  return index;
}

}  // namespace gentity::lua
