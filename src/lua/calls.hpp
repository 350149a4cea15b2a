// Calling a function that a mod has handed over.
#pragma once

#include "game/callbacks.hpp"
#include "lua/declarations.hpp"

namespace gentity::lua {

/// For one mod, in one frame or input. It ends a frame in which thinks keep spawning entities that think at once.
inline constexpr std::int64_t instructions_per_step = 50'000'000;
/// A short call ends before its instructions are first counted.
inline constexpr std::int64_t cost_of_call = 50;

inline constexpr auto no_arguments = [](lua_State* /*lua*/) {};
inline constexpr auto no_answer = no_arguments;

/// Adds a diagnostic, unless the mod has had the like at this line.
[[gnu::cold]] void report(Level& level, const Handler& handler, Failure failure);
[[gnu::cold]] void report_skipped(Level& level, const Handler& handler);
/// So that the faults of a mod's new code are told afresh.
void forget_reports(Level& level, const Script& script);

/// In the table at the top of the stack.
void set_field(lua_State* lua, const char* name, const Value& value);
void push_hit(lua_State* lua, const Level& level, const Hit& hit);

/// `push` gives the arguments, and `read` finds the answer at the top of the stack. Returns false, with a diagnostic,
/// if the function fails.
bool invoke(Level& level, const Handler& handler, const auto& push, const auto& read, Continuation* wrapped = nullptr) {
  Script& script = *handler.script;
  if (script.instructions_in_step > instructions_per_step) {
    report_skipped(level, handler);
    return false;
  }
  const bool is_outermost = !script.is_running();
  script.use(level, script.all->catalog);
  Call call(script);
  lua_State* lua = script.lua();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, handler.function);
  push(lua);
  Continuation* const outer = std::exchange(script.continuation, wrapped);
  const bool worked = call.run(1);
  script.continuation = outer;
  if (is_outermost) script.instructions_in_step += script.instructions_spent() + cost_of_call;
  worked ? read(lua) : report(level, handler, call.failure());
  return worked;
}

/// What the function logs is not the cause of what the game does next.
void invoke_aside(Level& level, const Handler& handler, const auto& push, const auto& read) {
  const Nested nested(level.state());
  invoke(level, handler, push, read);
}

}  // namespace gentity::lua
