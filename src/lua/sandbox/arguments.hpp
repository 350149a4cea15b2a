// Reads the values that a script passes. A wrong value throws `LuaError`, whose message calls it `what`.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "engine/level/call_errors.hpp"
#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

using gentity::largest_number;
/// The longest duration that a script may give: about 35 years.
inline constexpr double longest_ms = 1e12;

/// Throws "`what` must be `wanted`, but is ...".
[[noreturn]] void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted);
/// Throws "there is no `what` `name`", with a suggestion or the list of choices.
[[noreturn]] void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names);

/// Returns an iterator to the item that has this name, or calls `refuse_name` with the names of all items.
template <class NameOf = std::identity>
auto require_named(std::string_view what, std::string_view name, const auto& items, NameOf name_of = {}) {
  try {
    return find_named(what, name, items, name_of);
  } catch (const CallError& error) {
    throw LuaError(error.what());
  }
}

double number_at(lua_State* lua, int index, std::string_view what, double low, double high);
/// Rounds toward zero.
inline int integer_at(lua_State* lua, int index, std::string_view what, double low, double high) {
  return static_cast<int>(number_at(lua, index, what, low, high));
}
/// Reads a number of milliseconds that is not negative.
inline Time duration_at(lua_State* lua, int index, std::string_view what) {
  return Time(static_cast<std::int64_t>(number_at(lua, index, what, 0, longest_ms)));
}
bool boolean_at(lua_State* lua, int index, std::string_view what);
/// The view stays valid until the outermost call into the sandbox ends.
std::string_view text_at(lua_State* lua, int index, std::string_view what, std::size_t longest = 1000);
/// Reads a string that must be one of `names`, and returns its index among them.
std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names);

const GearCatalog::Gear& gear_at(lua_State* lua, int index, std::string_view what,
                                 std::span<const GearCatalog::Gear> gear);
inline const GearCatalog::Gear& weapon_at(lua_State* lua, int index) {
  return gear_at(lua, index, "weapon", Sandbox::of(lua).catalog().weapons);
}
Means means_at(lua_State* lua, int index);

/// Takes an entry's name, and the stack index of its value.
using EntryVisitor = std::function<void(const std::string& name, int at)>;
/// Visits a table's entries in order of name. A key that is not a string throws "each `entries` needs a name".
void for_each_named(lua_State* lua, int table, std::string_view entries, const EntryVisitor& visit);

/// Reads a number, boolean, string or vector as the text of a map key or a setting.
std::string key_text_at(lua_State* lua, int index, std::string_view what);
/// Reads a table of values for `key_text_at`, sorted by name.
std::vector<KeyValue> key_values_at(lua_State* lua, int index, std::string_view what);

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }
/// Pushes nil for an empty name.
inline void push_name(lua_State* lua, std::string_view name) { name.empty() ? lua_pushnil(lua) : push_text(lua, name); }

/// An argument that is a table of named options. The script may omit the whole table.
class OptionTable {
 public:
  /// Throws if the table has a key that is not among `names`.
  OptionTable(lua_State* lua, int index, std::span<const std::string_view> names);
  OptionTable(lua_State* lua, int index, std::initializer_list<std::string_view> names)
      : OptionTable(lua, index, std::span(names.begin(), names.end())) {}

  /// Pushes the option's value and returns its stack index. Returns 0 if the option is not given.
  [[nodiscard]] int find(const char* name) const;
  [[nodiscard]] int require(const char* name) const;

 private:
  lua_State* lua_;
  int index_;
};

}  // namespace gentity::lua
