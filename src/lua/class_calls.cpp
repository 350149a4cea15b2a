#include "lua/class_calls.hpp"

#include "lua/calls.hpp"
#include "lua/references.hpp"

namespace gentity::lua {

/// What a wrapper wraps.
struct Continuation {
  const Occasion& occasion;
  std::size_t stage = 0;
  std::size_t wrappers_left = 0;
  bool has_run = false;
};

namespace {

void push_arguments(lua_State* lua, const Level& level, const Occasion& occasion, std::size_t stage) {
  push_entity(lua, occasion.self);
  if (stage == spawn_stage) return;
  const Callback which = occasion.which;
  if (which == Callback::blocked || which == Callback::touch || which == Callback::use)
    push_entity(lua, occasion.other);
  if (which == Callback::use) push_entity(lua, occasion.activator);
  if (occasion.hit != nullptr) push_hit(lua, level, *occasion.hit);
}

void place_brushes(Level& level, Entity self, Form form) {
  SharedState& shared = level.shared(self);
  if (form == Form::trigger) {
    shared.contents = contents::trigger;
  } else if (shared.brush_model != 0) {
    level.net(self).type = EntityType::mover;
  }
  level.link(self);
}

void run_unwrapped(Level& level, const ClassHandlers& handlers, const Occasion& occasion, std::size_t stage) {
  if (stage != spawn_stage) {
    call_own(level, occasion);
  } else if (handlers.games_spawn != nullptr) {
    handlers.games_spawn(level, occasion.self);
  } else if (handlers.form == Form::brush || handlers.form == Form::trigger) {
    place_brushes(level, occasion.self, handlers.form);
  }
  if (handlers.schema == nullptr || !level.alive(occasion.self)) return;

  const bool picks_think = stage == static_cast<std::size_t>(Callback::think) && !handlers.thinks.empty();
  const Handler* handler = &handlers.own[stage];
  if (picks_think) {
    const std::vector<std::string>& names = handlers.schema->thinks;
    const auto named = std::ranges::find(names, own_members(level, occasion.self)->think);
    if (named != names.end()) handler = &handlers.thinks[named - names.begin()];
  }
  if (*handler)
    invoke(level, *handler, [&](lua_State* lua) { push_arguments(lua, level, occasion, stage); }, no_answer);
}

/// A wrapper's last argument.
int original(lua_State* lua) {
  Script& script = Script::of(lua);
  Continuation* wrapped = script.continuation;
  if (wrapped == nullptr || std::exchange(wrapped->has_run, true)) throw Mistake("'original' can be called only once");
  const Nested nested(script.level().state());
  run_stage(script.level(), *script.all, wrapped->occasion, wrapped->stage, wrapped->wrappers_left);
  return 0;
}

}  // namespace

void run_stage(Level& level, const Declarations& all, const Occasion& occasion, std::size_t stage,
               std::size_t most_wrappers) {
  const Record* record = level.state().pool.find(occasion.self);
  if (record == nullptr) return;
  if (record->class_index >= all.classes.size()) return call_own(level, occasion);
  const ClassHandlers& handlers = all.classes[record->class_index];
  const std::size_t wrappers = std::min(most_wrappers, handlers.wrappers[stage].size());
  if (wrappers == 0) return run_unwrapped(level, handlers, occasion, stage);

  Continuation wrapped{occasion, stage, wrappers - 1};
  const auto push = [&](lua_State* lua) {
    push_arguments(lua, level, occasion, stage);
    lua_pushcfunction(lua, guarded<original>);
  };
  const bool worked = invoke(level, handlers.wrappers[stage][wrappers - 1], push, no_answer, &wrapped);
  // A broken mod must not break the door that it extends.
  if (!worked && !wrapped.has_run) run_stage(level, all, occasion, stage, wrappers - 1);
}

}  // namespace gentity::lua
