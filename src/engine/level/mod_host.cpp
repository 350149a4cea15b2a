#include "engine/level/mod_host.hpp"

#include "engine/level/callbacks.hpp"
#include "engine/level/extensions.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/think.hpp"

namespace gentity {

ModHost* mod_host_of(const Level& level) { return level_state(level).setup.mod_host.get(); }

void ModHost::call(Level& level, const CallbackArgs& args) { call_extended(level, args); }

std::optional<WrappedSpawn> ModHost::wrapped_spawn(const Level& level, std::uint16_t class_index) const {
  return extended_spawn(definitions_of(level), class_index);
}

void call_unwrapped(Level& level, const CallbackArgs& args) {
  const auto& [which, self, other, activator, hit, is_set_up] = args;
  Record* record = level_state(level).pool.find(self);
  const std::uint16_t id = record != nullptr ? callback_id(*record, which) : 0;
  if (id == 0) return;
  const Definitions& definitions = level_state(level).definitions;
  switch (which) {
    case Callback::blocked:
    case Callback::touch: return definitions.callback_at<Touch>(id)(level, self, other);
    case Callback::use: return definitions.callback_at<Use>(id)(level, self, other, activator);
    case Callback::pain:
    case Callback::die: return definitions.callback_at<Hurt>(id)(level, self, *hit);
    default: return definitions.callback_at<Think>(id)(level, self);
  }
}

void think_with_mods(Level& level, Entity self) {
  LevelState& state = level_state(level);
  ModHost& host = *state.setup.mod_host;
  if (state.event_logger.on()) {
    state.event_logger.cause = state.event_logger.pending(self).think;
    const std::string name = host.think_name(level, self);
    const std::uint16_t own = callback_id(record_of(level, self), Callback::think);
    level.log("think", self, name.empty() ? state.definitions.callback_name(own) : name);
  }
  host.call(level, {.which = Callback::think, .self = self});
}

}  // namespace gentity
