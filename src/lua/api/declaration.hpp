// Declares a function, property or hook of the Lua API. The binding, its error messages and the type definitions all
// come from this one declaration; api.hpp shows how to write one.
#pragma once

#include <deque>
#include <functional>
#include <tuple>

#include "lua/api/values.hpp"

namespace gentity::lua {

/// The stack index of the value in a property's setter.
inline constexpr int assigned_value = 3;
/// In instructions, for a call that may run the game's callbacks.
inline constexpr int cost_of_method = 100;

/// Which entities a property can be set on, or a method called on.
enum class EntityFilter : std::uint8_t {
  any,
  player,
  non_player,  ///< Neither a player nor the world.
  mod_class,   ///< Of a class that a mod declares. The game's classes manage their own motion and appearance.
};

/// A pointer to a function of any type. It is only ever called as the type that it had.
using AnyFunction = void (*)();

struct ApiFunction {
  std::string_view name;  ///< "table.name", or "Entity:name" for a method, whose entity is not among `arguments`.
  std::vector<Argument> arguments;
  EntityFilter on = EntityFilter::any;
  /// The public C++ functions that this binds, separated by spaces. A method is written as `Level::think`.
  std::string_view binds;
  std::string_view help;
  std::string returns;  ///< A type, which a `#` and a remark may follow. By default it follows from the C++ result.
  /// In instructions. By default it is `cost_of_method` for a function that takes `Level&`, and otherwise 0.
  std::optional<int> cost;
  bool changes_entity = true;  ///< For a method that takes `Level&`: it is refused on an entity that is out of play.
  bool ignores_dead = false;   ///< A method that does nothing to a dead entity, where others fail.

  // Set by `Api`.
  bool changes_level = false;
  bool is_method = false;
  std::string_view short_name;  ///< The name without its table.
  /// `receiver` is the entity that a method is called on.
  int (*thunk)(lua_State* lua, const ApiFunction& function, Entity receiver) = nullptr;
  AnyFunction target = nullptr;
};

struct ApiProperty {
  Argument value;  ///< Its name, and its range.
  /// Which entities it can be set on. A player's property reads as the game's key of that name on others, or as nil.
  EntityFilter on = EntityFilter::any;
  std::string_view binds;
  std::string_view help;
  int cost = 0;                ///< Of setting it, in instructions.
  bool changes_entity = true;  ///< Setting it is refused on an entity that is out of play.
  bool readable_when_dead = false;

  // Set by `Api`. `set` is null if the property is read-only.
  void (*get)(lua_State* lua, AnyFunction getter, const Level& level, Entity self) = nullptr;
  void (*set)(lua_State* lua, const ApiProperty& property, Level& level, Entity self) = nullptr;
  AnyFunction getter = nullptr;
  AnyFunction setter = nullptr;
};

struct ApiHook {
  std::vector<Argument> arguments;
  std::string_view help;
  std::string returns;  ///< The type of the handler's result. For a hook that can be vetoed it is `false?` by default.
  /// Takes a result other than `false` from the top of the stack. It may throw `LuaError`.
  void (*read)(lua_State* lua, void* event) = nullptr;
  const char* why_read_only = nullptr;  ///< If set, handlers cannot change the level.

  // Set by `Api`.
  std::string_view name;
  std::function<void(lua_State* lua, const void* event)> push;
  bool& (*vetoed)(void* event) = nullptr;  ///< Null if the hook cannot be vetoed.
};

/// A parameter that the binding supplies, and that takes no Lua argument. Specialize this with `get`.
template <class Parameter>
struct Supplied;

template <>
struct Supplied<Level&> {
  static Level& get(lua_State* lua) { return Sandbox::of(lua).level_to_change(); }
};
template <>
struct Supplied<const Level&> {
  static const Level& get(lua_State* lua) { return Sandbox::of(lua).level(); }
};
template <>
struct Supplied<lua_State*> {
  static lua_State* get(lua_State* lua) { return lua; }
};

template <class Parameter>
concept IsSupplied = requires(lua_State* lua) { Supplied<Parameter>::get(lua); };

/// A parameter for an argument that the function reads itself. Give its `Argument` a type.
struct StackIndex {
  int index = 0;
};

/// The result of a function that has pushed its results itself. Give it `returns`.
struct Pushed {
  int count = 1;
};

template <>
struct Value<StackIndex> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "any"; }
  static StackIndex read(lua_State* /*lua*/, int index, const Argument& /*as*/) { return {index}; }
};

template <>
struct Value<Pushed> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "any"; }
  static void push(lua_State* /*lua*/, Pushed /*value*/) {}
};

/// Calls a C++ function with the arguments on Lua's stack.
template <class Result, class... Parameters>
struct Binding {
  template <class Parameter>
  using Held = std::conditional_t<IsSupplied<Parameter>, Parameter, std::remove_cvref_t<Parameter>>;

  template <class Parameter>
  static Held<Parameter> next(lua_State* lua, const ApiFunction& function, Entity receiver, int& index) {
    if constexpr (IsSupplied<Parameter>) {
      return Supplied<Parameter>::get(lua);
    } else {
      const int position = index++ - static_cast<int>(function.is_method);
      if constexpr (std::is_same_v<Held<Parameter>, Entity>) {
        if (position < 0) return receiver;
      }
      Held<Parameter> value{};
      read_into(value, lua, index, function.arguments[position]);
      return value;
    }
  }

  static int call(lua_State* lua, const ApiFunction& function, [[maybe_unused]] Entity receiver) {
    [[maybe_unused]] int index = 0;
    // Braces read the arguments from left to right, so the first wrong one is reported.
    std::tuple<Held<Parameters>...> values{next<Parameters>(lua, function, receiver, index)...};
    const auto target = reinterpret_cast<Result (*)(Parameters...)>(function.target);
    if constexpr (std::is_void_v<Result>) {
      std::apply(target, std::move(values));
      return 0;
    } else if constexpr (std::is_same_v<Result, Pushed>) {
      return std::apply(target, std::move(values)).count;
    } else {
      const auto& result = std::apply(target, std::move(values));
      if constexpr (requires { result.size(); }) Sandbox::of(lua).charge(std::ssize(result));
      push(lua, result);
      return 1;
    }
  }

  /// Gives the arguments their types, and returns how many the C++ function takes.
  static int describe(ApiFunction& function, TypeBlocks& blocks) {
    int position = -static_cast<int>(function.is_method);
    [[maybe_unused]] const auto describe_one = [&]<class Parameter>(std::type_identity<Parameter> /*type*/) {
      if constexpr (!IsSupplied<Parameter>) {
        if (position >= 0 && position < std::ssize(function.arguments)) {
          give_type<Held<Parameter>>(function.arguments[position], blocks, Flow::from_lua);
        }
        ++position;
      }
    };
    (describe_one(std::type_identity<Parameters>()), ...);
    if constexpr (!std::is_void_v<Result>) {
      const std::string type = Value<std::remove_cvref_t<Result>>::type(blocks, Flow::to_lua);
      if (function.returns.empty()) function.returns = type;
    }
    return position;
  }
};

/// Everything that has been declared. Its entries never move.
class Api {
 public:
  /// Binds a function, or a lambda that captures nothing. Its parameters take the Lua arguments in order, but for those
  /// that are `Supplied`. Throws `std::logic_error` if `arguments` does not name each of them.
  void function(ApiFunction declared, auto target) { bind(std::move(declared), +target); }

  /// `get` takes `(const Level&, Entity)`, and `set` takes `(Level&, Entity, value)`. To deal with the stack itself,
  /// either takes `(lua_State*, level, Entity)` and returns nothing; the property then needs a type.
  void property(ApiProperty declared, auto get) { bind_getter(properties.emplace_back(std::move(declared)), +get); }
  void property(ApiProperty declared, auto get, auto set) {
    property(std::move(declared), get);
    bind_setter(properties.back(), +set);
  }

  /// Passes these members of a hook's struct to its Lua handlers. A handler that returns `false` vetoes the hook.
  template <class Hook, class... Members>
  void hook(ApiHook declared, Members Hook::*... members) {
    declared.name = Hook::hook_name;
    require_count(declared.name, declared.arguments, sizeof...(Members));
    [[maybe_unused]] std::size_t position = 0;
    (give_type<Members>(declared.arguments[position++], types, Flow::to_lua), ...);
    declared.push = [members...]([[maybe_unused]] lua_State* lua, [[maybe_unused]] const void* event) {
      (lua::push(lua, static_cast<const Hook*>(event)->*members), ...);
    };
    if constexpr (requires(Hook event) { event.vetoed; }) {
      declared.vetoed = [](void* event) -> bool& { return static_cast<Hook*>(event)->vetoed; };
      if (declared.returns.empty()) declared.returns = "false?";
    }
    hooks.push_back(std::move(declared));
  }

  /// Describes a constant of a global table, such as "mod.game", which the sandbox's owner sets.
  void constant(Argument described) { constants.push_back(std::move(described)); }
  /// Adds a `---@class` or `---@alias` block for a type that no C++ type stands for.
  void type(std::string_view name, std::string_view block) { types.blocks.emplace_back(name, block); }

  std::deque<ApiFunction> functions;
  std::deque<ApiProperty> properties;
  std::deque<ApiHook> hooks;
  std::vector<Argument> constants;
  TypeBlocks types;

 private:
  static void require_count(std::string_view name, std::span<const Argument> arguments, std::size_t count);
  void add(ApiFunction declared, int argument_count);

  template <class Result, class... Parameters>
  void bind(ApiFunction declared, Result (*target)(Parameters...)) {
    declared.is_method = declared.name.starts_with("Entity:");
    declared.short_name = declared.name.substr(declared.name.find_first_of(".:") + 1);
    declared.changes_level = (std::is_same_v<Parameters, Level&> || ...);
    declared.thunk = Binding<Result, Parameters...>::call;
    declared.target = reinterpret_cast<AnyFunction>(target);
    const int count = Binding<Result, Parameters...>::describe(declared, types);
    add(std::move(declared), count);
  }

  template <class Result>
  void bind_getter(ApiProperty& declared, Result (*getter)(const Level&, Entity)) {
    const bool was_optional = declared.value.is_optional;
    give_type<std::remove_cvref_t<Result>>(declared.value, types, Flow::to_lua);
    if (declared.value.is_optional != was_optional) declared.value.type += '?';
    declared.value.is_optional = was_optional;
    declared.getter = reinterpret_cast<AnyFunction>(getter);
    declared.get = [](lua_State* lua, AnyFunction target, const Level& level, Entity self) {
      push(lua, reinterpret_cast<Result (*)(const Level&, Entity)>(target)(level, self));
    };
  }
  static void bind_getter(ApiProperty& declared, void (*getter)(lua_State*, const Level&, Entity));

  template <class Parameter>
  static void bind_setter(ApiProperty& declared, void (*setter)(Level&, Entity, Parameter)) {
    declared.setter = reinterpret_cast<AnyFunction>(setter);
    declared.set = [](lua_State* lua, const ApiProperty& property, Level& level, Entity self) {
      std::remove_cvref_t<Parameter> value{};
      read_into(value, lua, assigned_value, property.value);
      reinterpret_cast<void (*)(Level&, Entity, Parameter)>(property.setter)(level, self, std::move(value));
    };
  }
  static void bind_setter(ApiProperty& declared, void (*setter)(lua_State*, Level&, Entity));
};

/// Gives a sandbox the API's functions: those of tables as globals, and the methods in the registry.
void open_functions(lua_State* lua, const Api& api);
/// The key under which the registry holds a method.
int reference_of_method(lua_State* lua, const ApiFunction& method);

/// Throws `LuaError` unless the live entity passes the filter. `what` is the name of the property or method.
void require_match(const Level& level, Entity entity, EntityFilter filter, std::string_view what);

}  // namespace gentity::lua
