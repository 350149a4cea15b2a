// Reading what a script passes. Each function throws `Mistake` for what does not fit, and calls the value `what`.
#pragma once

#include <span>

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// No coordinate, speed or amount is greater, so that the game's sums and products stay finite.
inline constexpr double largest_number = 1e6;
/// About 35 years.
inline constexpr double longest_ms = 1e12;

/// "`what` must be `wanted`, but is ..."
[[noreturn]] void refuse(lua_State* lua, int index, std::string_view what, std::string_view wanted);
/// "there is no `what` `name`", with a suggestion or the choices.
[[noreturn]] void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names);

double number_at(lua_State* lua, int index, std::string_view what, double low, double high);
/// A fraction is dropped.
inline int integer_at(lua_State* lua, int index, std::string_view what, double low, double high) {
  return static_cast<int>(number_at(lua, index, what, low, high));
}
/// In milliseconds, from 0.
inline Time span_at(lua_State* lua, int index, std::string_view what) {
  return Time(static_cast<std::int64_t>(number_at(lua, index, what, 0, longest_ms)));
}
bool flag_at(lua_State* lua, int index, std::string_view what);
/// It lasts until the outermost call ends.
std::string_view text_at(lua_State* lua, int index, std::string_view what, std::size_t longest = 1000);
/// The position of the text among `names`.
std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names);

const Catalog::Gear& gear_at(lua_State* lua, int index, std::string_view what, std::span<const Catalog::Gear> gear);
inline const Catalog::Gear& weapon_at(lua_State* lua, int index) {
  return gear_at(lua, index, "weapon", Sandbox::of(lua).catalog().weapons);
}
/// The number of a weapon whose missile and explosion clients can draw. With index 0, the game's usual one.
int missile_weapon_at(lua_State* lua, int index);
Means means_at(lua_State* lua, int index);

/// A number, boolean, string or vector as a map or an operator would write it.
std::string key_text_at(lua_State* lua, int index, std::string_view what);
/// A table of such values, in order of name.
std::vector<KeyValue> key_values_at(lua_State* lua, int index, std::string_view what);

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// A table of named arguments, which may be left out as a whole.
class Options {
 public:
  /// Refuses a table with any other name in it.
  Options(lua_State* lua, int index, std::span<const std::string_view> names);
  Options(lua_State* lua, int index, std::initializer_list<std::string_view> names)
      : Options(lua, index, std::span(names.begin(), names.end())) {}

  /// Pushes the value and returns its index; 0 if it is not given.
  [[nodiscard]] int find(const char* name) const;
  [[nodiscard]] int require(const char* name) const;

 private:
  lua_State* lua_;
  int index_;
};

}  // namespace gentity::lua
