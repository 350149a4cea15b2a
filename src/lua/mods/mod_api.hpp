// What mods have beyond map tests: the table `mod`, hooks, and Lua functions as arguments.
#pragma once

#include "lua/api/declaration.hpp"
#include "lua/mods/calls.hpp"
#include "lua/mods/declaration_arguments.hpp"

namespace gentity::lua {

/// All that a mod can use.
const Api& mod_api();
void declare_server(Api& api);
void declare_storage(Api& api);

void declare_tuning_calls(Api& api);

/// A function that takes a `Registry&` can be called only while the mod's file loads.
template <>
struct Supplied<Registry&> {
  static Registry& get(lua_State* lua) { return load_context_of(lua).registry; }
};

/// A Lua function can be registered only while the mod's file loads. Give its `Argument` a type.
template <>
struct Value<ModFunction> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "function"; }
  static ModFunction read(lua_State* lua, int index, const Argument& as) {
    static_cast<void>(load_context_of(lua));
    return mod_function_at(lua, index, as.label);
  }
};

/// Calls a mod's function. If it fails, that is a diagnostic.
template <class... Arguments>
void call_mod(Level& level, const ModFunction& function, const Arguments&... arguments) {
  invoke_in_scope(
      level, function, [&]([[maybe_unused]] lua_State* lua) { (push(lua, arguments), ...); }, ignore_result);
}

/// As `call_mod`, but returns the function's result. That is nothing if it returns nil, fails or returns a wrong value.
template <class Result, class... Arguments>
std::optional<Result> ask_mod(Level& level, const ModFunction& function, const Arguments&... arguments) {
  std::optional<Result> result;
  invoke_in_scope(
      level, function, [&]([[maybe_unused]] lua_State* lua) { (push(lua, arguments), ...); },
      [&](lua_State* lua) { result = Value<std::optional<Result>>::read(lua, lua_gettop(lua), "result"); });
  return result;
}

/// Calls a mod's handler of a hook. `event` is that hook's struct.
void run_handler(Level& level, const ApiHook& hook, const ModFunction& handler, void* event);

// The subjects that only mods have. Each is declared in a file of its own.
void declare_bot_goal_calls(Api& api);
void declare_class_calls(Api& api);
void declare_game_type_calls(Api& api);
void declare_hook_calls(Api& api);
void declare_mod_calls(Api& api);
void declare_timer_calls(Api& api);

}  // namespace gentity::lua
