// How each C++ type crosses to and from Lua, and what the type definitions call it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lua/api/handles.hpp"
#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {

/// An argument of a function or hook, an entry of a table, or the value of a property.
struct Argument {
  /// A name that ends in `?` may be left out. The C++ value then keeps its default, and an entity may also be dead.
  Argument(const char* given_name, std::string_view given_help = {});
  /// For a number, its range. For a string, `highest` is its greatest length in bytes.
  Argument(const char* given_name, double lowest, double highest, std::string_view given_help = {});

  /// Gives the type definitions this type, in place of the one that follows from the C++ type.
  [[nodiscard]] Argument typed(std::string_view lua_type) const;

  std::string name;
  std::string label;  ///< What an error calls it.
  std::string type;
  std::string_view help;
  bool is_optional = false;
  bool has_range = false;
  double low = -largest_number;
  double high = largest_number;
};

/// The `---@class` and `---@alias` blocks that the types in use need, in order of first use.
struct TypeBlocks {
  /// Each adds a block unless there is one of that name, and returns the name.
  std::string add_class(std::string_view name, std::span<const Argument> entries);
  std::string add_alias(std::string_view name, std::span<const std::string_view> words);

  std::vector<std::pair<std::string, std::string>> blocks;  ///< Names and texts.
};

/// Whether Lua gives a value or gets it. A function takes a list of three numbers too where it returns a `Vector`.
enum class Flow : std::uint8_t { from_lua, to_lua };

/// Specialize this with `type`, and with `read`, `push` or both, as below. `push` must not throw, since a hook's
/// arguments are pushed before the protected call.
template <class T>
struct Value;

/// Specialize this to pass an enum by name, with `type` and with `names` in the order of the enumerators.
template <class Enum>
struct EnumNames;

/// Specialize this to pass a struct as a table:
///
///   static constexpr std::string_view type = "BlastOptions";
///   static void entries(auto& entry, Blast& blast) { entry({"attacker?", "Gets the credit."}, blast.attacker); }
template <class Struct>
struct TableOf;

/// Reads the value at `index`, or leaves `value` as it is if an optional one is left out.
template <class T>
void read_into(T& value, lua_State* lua, int index, const Argument& argument) {
  if (!argument.is_optional || !lua_isnoneornil(lua, index)) value = Value<T>::read(lua, index, argument);
}

template <class T>
void push(lua_State* lua, const T& value) {
  Value<T>::push(lua, value);
}

/// Completes an argument's type from its C++ type, unless it was given one.
template <class T>
void give_type(Argument& argument, TypeBlocks& blocks, Flow flow) {
  if (argument.type.empty()) argument.type = Value<T>::type(blocks, flow);
  if (!argument.type.ends_with('?')) return;
  argument.type.pop_back();
  argument.is_optional = true;
}

template <>
struct Value<bool> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "boolean"; }
  static bool read(lua_State* lua, int index, const Argument& as) { return boolean_at(lua, index, as.label); }
  static void push(lua_State* lua, bool value) { lua_pushboolean(lua, static_cast<int>(value)); }
};

/// An integer is read from any number, rounded toward zero.
template <class Number>
  requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>)
struct Value<Number> {
  static std::string type(TypeBlocks& /*blocks*/, Flow flow) {
    return std::is_integral_v<Number> && flow == Flow::to_lua ? "integer" : "number";
  }
  static Number read(lua_State* lua, int index, const Argument& as) {
    const double low = std::max(as.low, static_cast<double>(std::numeric_limits<Number>::lowest()));
    const double high = std::min(as.high, static_cast<double>(std::numeric_limits<Number>::max()));
    return static_cast<Number>(number_at(lua, index, as.label, low, high));
  }
  static void push(lua_State* lua, Number value) {
    if constexpr (std::is_integral_v<Number>) {
      lua_pushinteger(lua, static_cast<lua_Integer>(value));
    } else {
      lua_pushnumber(lua, value);
    }
  }
};

/// In milliseconds. Unless the argument has a range, it is not negative.
template <>
struct Value<Time> {
  static std::string type(TypeBlocks& /*blocks*/, Flow flow) { return flow == Flow::to_lua ? "integer" : "number"; }
  static Time read(lua_State* lua, int index, const Argument& as) {
    if (!as.has_range) return duration_at(lua, index, as.label);
    return Time(static_cast<std::int64_t>(number_at(lua, index, as.label, as.low, as.high)));
  }
  static void push(lua_State* lua, Time value) { lua_pushinteger(lua, value.count()); }
};

template <class Text>
  requires(std::is_same_v<Text, std::string> || std::is_same_v<Text, std::string_view>)
struct Value<Text> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "string"; }
  static Text read(lua_State* lua, int index, const Argument& as) {
    return Text(as.has_range ? text_at(lua, index, as.label, static_cast<std::size_t>(as.high))
                             : text_at(lua, index, as.label));
  }
  static void push(lua_State* lua, std::string_view value) { push_text(lua, value); }
};

template <>
struct Value<Vec3> {
  static std::string type(TypeBlocks& /*blocks*/, Flow flow) { return flow == Flow::to_lua ? "Vector" : "Point"; }
  static Vec3 read(lua_State* lua, int index, const Argument& as) { return vector_at(lua, index, as.label); }
  static void push(lua_State* lua, Vec3 value) { push_vector(lua, value); }
};

/// A null handle is nil.
template <>
struct Value<Entity> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "Entity"; }
  static Entity read(lua_State* lua, int index, const Argument& as) {
    return as.is_optional ? optional_entity_at(lua, index, as.label) : entity_at(lua, index, as.label);
  }
  static void push(lua_State* lua, Entity value) { push_entity(lua, value); }
};

/// By the name that the running game has for the team.
template <>
struct Value<Team> {
  static std::string type(TypeBlocks& blocks, Flow flow);
  static Team read(lua_State* lua, int index, const Argument& as);
  static void push(lua_State* lua, Team value);
};

template <>
struct Value<Means> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "string"; }
  static Means read(lua_State* lua, int index, const Argument& /*as*/) { return means_at(lua, index); }
  static void push(lua_State* lua, Means value) { push_text(lua, to_string(value)); }
};

/// An attacker or inflictor that is null or dead is the world.
template <>
struct Value<Hit> {
  static std::string type(TypeBlocks& blocks, Flow flow);
  static void push(lua_State* lua, const Hit& hit);
};

/// Reads one of `names`, and returns its index among them.
std::size_t named_choice_at(lua_State* lua, int index, const Argument& as, std::span<const std::string_view> names);

template <class Enum>
  requires requires { EnumNames<Enum>::names; }
struct Value<Enum> {
  static std::string type(TypeBlocks& blocks, Flow /*flow*/) {
    return blocks.add_alias(EnumNames<Enum>::type, EnumNames<Enum>::names);
  }
  static Enum read(lua_State* lua, int index, const Argument& as) {
    return static_cast<Enum>(named_choice_at(lua, index, as, EnumNames<Enum>::names));
  }
  static void push(lua_State* lua, Enum value) {
    push_text(lua, EnumNames<Enum>::names.at(static_cast<std::size_t>(value)));
  }
};

template <class T>
struct Value<std::optional<T>> {
  static std::string type(TypeBlocks& blocks, Flow flow) { return Value<T>::type(blocks, flow) + '?'; }
  static std::optional<T> read(lua_State* lua, int index, const Argument& as) {
    if (lua_isnoneornil(lua, index)) return std::nullopt;
    return Value<T>::read(lua, index, as);
  }
  static void push(lua_State* lua, const std::optional<T>& value) {
    value ? Value<T>::push(lua, *value) : lua_pushnil(lua);
  }
};

template <class T>
struct Value<std::span<const T>> {
  static std::string type(TypeBlocks& blocks, Flow flow) { return Value<T>::type(blocks, flow) + "[]"; }
  static void push(lua_State* lua, std::span<const T> list) {
    lua_createtable(lua, static_cast<int>(list.size()), 0);
    for (lua_Integer count = 0; const T& element : list) {
      Value<T>::push(lua, element);
      lua_rawseti(lua, -2, ++count);
    }
  }
};

/// The length of the list at `index`, whose elements are charged for.
lua_Integer list_length_at(lua_State* lua, int index, const Argument& as);

template <class T>
struct Value<std::vector<T>> : Value<std::span<const T>> {
  static std::vector<T> read(lua_State* lua, int index, const Argument& as) {
    std::vector<T> list;
    for (lua_Integer at = 1, length = list_length_at(lua, index, as); at <= length; ++at) {
      lua_geti(lua, index, at);
      list.push_back(Value<T>::read(lua, lua_gettop(lua), as));
      lua_pop(lua, 1);
    }
    return list;
  }
};

/// Checks that the value at `index` is a table with no other entries than these.
void require_table_of(lua_State* lua, int index, const Argument& as, std::span<const Argument> entries);

template <class Struct>
  requires requires { TableOf<Struct>::type; }
struct Value<Struct> {
  /// Calls `visit(argument, member)` for each entry. The first parameter's type lets `entries` write it in braces.
  template <class Visit>
  struct Visitor {
    Visit visit;
    // NOLINTNEXTLINE(performance-unnecessary-value-param): some visitors move from the entry.
    void operator()(Argument entry, auto& member) { visit(entry, member); }
  };
  template <class Visit>
  static void for_each_entry(Struct& value, Visit visit) {
    Visitor<Visit> visitor{visit};
    TableOf<Struct>::entries(visitor, value);
  }

  static std::string type(TypeBlocks& blocks, Flow flow) {
    std::vector<Argument> entries;
    Struct value{};
    for_each_entry(value, [&]<class T>(Argument& entry, T& /*member*/) {
      give_type<T>(entry, blocks, flow);
      entries.push_back(std::move(entry));
    });
    return blocks.add_class(TableOf<Struct>::type, entries);
  }

  static Struct read(lua_State* lua, int index, const Argument& as) {
    Struct value{};
    std::vector<Argument> entries;
    for_each_entry(value, [&](Argument& entry, auto& /*member*/) { entries.push_back(std::move(entry)); });
    require_table_of(lua, index, as, entries);
    for_each_entry(value, [&](const Argument& entry, auto& member) {
      lua_getfield(lua, index, entry.name.c_str());
      read_into(member, lua, lua_gettop(lua), entry);
      lua_pop(lua, 1);
    });
    return value;
  }

  static void push(lua_State* lua, Struct value) {
    lua_checkstack(lua, LUA_MINSTACK);
    lua_newtable(lua);
    for_each_entry(value, [&](const Argument& entry, const auto& member) {
      gentity::lua::push(lua, member);
      lua_setfield(lua, -2, entry.name.c_str());
    });
  }
};

}  // namespace gentity::lua
