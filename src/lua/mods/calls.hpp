// Calls the Lua functions that mods have registered, and reports their errors.
#pragma once

#include <utility>

#include "engine/level/callbacks.hpp"
#include "lua/mods/declarations.hpp"

namespace gentity::lua {

/// One mod's limit for thinks in one frame. It ends a frame in which thinks keep spawning entities that think at once.
inline constexpr std::int64_t instructions_for_thinks = 50'000'000;
/// One mod's limit for all calls in one frame or input. It is higher because only thinks can be deferred.
inline constexpr std::int64_t instructions_per_step = 2 * instructions_for_thinks;
/// Added for each call, because a short one ends before the count hook first runs.
inline constexpr std::int64_t cost_of_call = 50;

inline constexpr auto no_arguments = [](lua_State* /*lua*/) {};
inline constexpr auto ignore_result = no_arguments;

/// Adds a diagnostic, unless the mod already has a similar one for this line. A fault without a line gets the
/// handler's.
[[gnu::cold]] void report_error(Level& level, const ModFunction& handler, const Diagnostic& fault);
[[gnu::cold]] void report_skipped(Level& level, const ModFunction& handler);
/// Forgets which errors the mod has had, so that those of its reloaded code are reported again.
void forget_reports(Level& level, const ModSandbox& mod);

/// Calls the handler. `push` pushes its arguments, and `read` reads its result from the top of the stack. If the call
/// fails, this adds a diagnostic and returns false.
bool invoke(Level& level, const ModFunction& handler, const auto& push, const auto& read,
            WrappedCallback* wrapped = nullptr) {
  ModSandbox& mod = *handler.mod;
  if (mod.instructions_in_step > instructions_per_step) {
    report_skipped(level, handler);
    return false;
  }
  const bool is_outermost = !mod.is_running();
  mod.use(level, mod.declarations->catalog);
  ProtectedCall call(mod);
  lua_State* lua = mod.lua();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, handler.function);
  push(lua);
  WrappedCallback* const outer = std::exchange(mod.wrapped_callback, wrapped);
  const bool worked = call.run(1);
  mod.wrapped_callback = outer;
  if (is_outermost) mod.instructions_in_step += mod.instructions_spent() + cost_of_call;
  if (!worked) {
    report_error(level, handler, call.failure());
    return false;
  }
  try {
    read(lua);
  } catch (const LuaError& error) {
    report_error(level, handler, {.message = error.what()});
  }
  return true;
}

/// As `invoke`, but the events that the function logs do not become the cause of what the game does next.
void invoke_in_scope(Level& level, const ModFunction& handler, const auto& push, const auto& read) {
  const CallScope nested(level);
  invoke(level, handler, push, read);
}

}  // namespace gentity::lua
