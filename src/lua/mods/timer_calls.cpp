// `mod.timer` and `level.after`. A pending timer is an entity, so it is saved, replayed and inspected like any other.
#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "lua/api/subjects.hpp"
#include "lua/mods/mod_api.hpp"

namespace gentity::lua {

template <>
struct Value<StoredValue> {
  static void push(lua_State* lua, const StoredValue& value) { push_value(lua, value); }
};

namespace {

constexpr const char* timer_classname = "lua timer";

struct TimerTable {
  std::map<std::string, ModFunction> functions;  ///< By `timer_key`.
};

enum TimerField : std::uint8_t { timer_name, timer_value };

std::string timer_key(lua_State* lua, std::string_view name) {
  return fmt::format("{}: {}", ModSandbox::of(lua).name, name);
}

std::vector<StoredValue>& timer_fields(const Level& level, Entity timer) {
  return find_mod_fields(level, timer, [](const ModFields& /*members*/) { return true; })->values;
}

void run_timer(Level& level, Entity self) {
  const std::vector<StoredValue> fields = timer_fields(level, self);
  const auto& functions = definitions_of(level).find_table<TimerTable>()->functions;
  const auto* name = std::get_if<std::string>(&fields[timer_name]);
  const auto found = name != nullptr ? functions.find(*name) : functions.end();
  if (found == functions.end()) level.warn(self, "mod-error", "a reload has dropped the function of a pending timer");
  level.free(self);
  if (found != functions.end()) call_mod(level, found->second, fields[timer_value]);
}

void mod_timer(lua_State* lua, Registry& registry, std::string_view name, ModFunction run) {
  auto& functions = registry.definitions().table<TimerTable>().functions;
  if (functions.empty()) {
    const FieldSchema& schema = load_context_of(lua).declarations.schemas.emplace_back(
        FieldSchema{.part_name = "lua_timer", .members = {{.name = "timer"}, {.name = "value"}}});
    registry.add({.name = timer_classname,
                  .help = "Waits to call a function of a Lua mod.",
                  .shape = Shape::runtime,
                  .parts = {schema.part_type()},
                  .think = run_timer});
  }
  if (!functions.try_emplace(timer_key(lua, name), run).second) {
    throw LuaError(fmt::format("the timer {} is declared twice", in_quotes(name)));
  }
}

Entity level_after(lua_State* lua, Level& level, Time delay, std::string_view name, StackIndex given) {
  const auto* table = definitions_of(level).find_table<TimerTable>();
  const std::string key = timer_key(lua, name);
  if (table == nullptr || !table->functions.contains(key)) {
    throw LuaError(fmt::format("there is no timer {}; declare it with mod.timer", in_quotes(name)));
  }
  if (given.index != 0 && lua_type(lua, given.index) == LUA_TSTRING)
    text_at(lua, given.index, "'value' of level.after");
  const StoredValue value = given.index != 0 ? value_at(lua, given.index) : StoredValue();
  const Entity timer = require_room(level).spawn(timer_classname);
  if (!timer) return {};
  timer_fields(level, timer) = {key, value};
  // A timer that sets itself again must wait for the next frame.
  level.think(timer, std::max(delay, 1ms));
  return timer;
}

}  // namespace

void declare_timer_calls(Api& api) {
  api.function({.name = "mod.timer",
                .arguments = {"name", Argument("run").typed("fun(value: any)")},
                .binds = "Registry::add",
                .help = "Names a function for `level.after`."},
               mod_timer);
  api.function(
      {.name = "level.after",
       .arguments = {"ms", "name", {"value?", "Is passed to the function. It can be whatever `state` can hold."}},
       .binds = "Level::think",
       .help = "Calls one of the mod's timers once, after the delay.",
       .returns = "Entity? # Free it to cancel the call. Nil if the level is full."},
      level_after);
}

}  // namespace gentity::lua
