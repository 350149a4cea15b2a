#include "lua/mods/class_callbacks.hpp"

#include <utility>

#include "engine/level/extensions.hpp"
#include "engine/level/level_access.hpp"
#include "lua/api/values.hpp"
#include "lua/mods/calls.hpp"
#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {

/// The rest of a callback, which a wrapper runs by calling `original()`.
struct WrappedCallback {
  const CallbackArgs& args;
  std::size_t callback_index = 0;
  std::size_t wrappers_left = 0;
  bool has_run = false;
};

namespace {

void push_arguments(lua_State* lua, const CallbackArgs& args, std::size_t callback_index) {
  push_entity(lua, args.self);
  if (callback_index == spawn_callback) return;
  const Callback which = args.which;
  if (which == Callback::blocked || which == Callback::touch || which == Callback::use) push_entity(lua, args.other);
  if (which == Callback::use) push_entity(lua, args.activator);
  if (args.hit != nullptr) push(lua, *args.hit);
}

void place_brushes(Level& level, Entity self, ClassShape shape) {
  SharedState& shared = level.shared(self);
  if (shape == ClassShape::trigger) {
    shared.contents = contents::trigger;
  } else if (shared.brush_model != 0) {
    level.net(self).type = EntityType::mover;
  }
  level.link(self);
}

void run_unwrapped(Level& level, const ClassCallbacks& handlers, const CallbackArgs& args, std::size_t callback_index) {
  if (args.is_set_up) {
    const auto inner = extended_spawn(definitions_of(level), record_of(level, args.self).class_index);
    if (inner) inner->mods(level, args.self);
    return;
  }
  if (callback_index != spawn_callback) {
    call_extended(level, args);
  } else if (handlers.game_spawn != nullptr) {
    handlers.game_spawn(level, args.self);
  } else if (handlers.shape == ClassShape::brush || handlers.shape == ClassShape::trigger) {
    place_brushes(level, args.self, handlers.shape);
  }
  if (handlers.schema == nullptr || !level.alive(args.self)) return;

  const bool picks_think = callback_index == static_cast<std::size_t>(Callback::think) && !handlers.thinks.empty();
  const ModFunction* handler = &handlers.own[callback_index];
  if (picks_think) {
    const std::vector<std::string>& names = handlers.schema->thinks;
    const auto named = std::ranges::find(names, own_class_fields(level, args.self)->think);
    if (named != names.end()) handler = &handlers.thinks[named - names.begin()];
  }
  if (*handler)
    invoke(level, *handler, [&](lua_State* lua) { push_arguments(lua, args, callback_index); }, ignore_result);
}

/// The function `original`, which a wrapper gets as its last argument.
int call_original(lua_State* lua) {
  ModSandbox& mod = ModSandbox::of(lua);
  WrappedCallback* wrapped = mod.wrapped_callback;
  if (wrapped == nullptr || std::exchange(wrapped->has_run, true)) throw LuaError("'original' can be called only once");
  const CallScope nested(mod.level());
  if (wrapped->callback_index == spawn_callback) mod_host_of(mod.level())->unspawned = {};
  run_class_callback(mod.level(), *mod.declarations, wrapped->args, wrapped->callback_index, wrapped->wrappers_left);
  return 0;
}

}  // namespace

void run_class_callback(Level& level, const ModDeclarations& declarations, const CallbackArgs& args,
                        std::size_t callback_index, std::size_t most_wrappers) {
  const Record* record = find_record(level, args.self);
  if (record == nullptr) return;
  if (record->class_index >= declarations.classes.size()) return call_extended(level, args);
  const ClassCallbacks& handlers = declarations.classes[record->class_index];
  const std::size_t wrappers = std::min(most_wrappers, handlers.wrappers[callback_index].size());
  if (wrappers == 0) return run_unwrapped(level, handlers, args, callback_index);

  WrappedCallback wrapped{args, callback_index, wrappers - 1};
  const auto push_all = [&](lua_State* lua) {
    push_arguments(lua, args, callback_index);
    lua_pushcfunction(lua, guarded<call_original>);
  };
  const ModFunction& wrapper = handlers.wrappers[callback_index][wrappers - 1];
  Entity& unspawned = mod_host_of(level)->unspawned;
  const Entity outer = unspawned;
  if (callback_index == spawn_callback && !args.is_set_up) unspawned = args.self;
  const bool worked = invoke(level, wrapper, push_all, ignore_result, &wrapped);
  unspawned = outer;
  // If a wrapper fails before it calls `original()`, the wrapped callback still runs, so the game's class keeps
  // working.
  if (!worked && !wrapped.has_run) run_class_callback(level, declarations, args, callback_index, wrappers - 1);
}

}  // namespace gentity::lua
