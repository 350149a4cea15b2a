#include "game/mod_host.hpp"

#include "game/callbacks.hpp"

namespace gentity {

void call_own(Level& level, const Occasion& occasion) {
  const auto& [which, self, other, activator, hit] = occasion;
  Record* record = level.state().pool.find(self);
  const std::uint16_t id = record != nullptr ? callback_id(*record, which) : 0;
  if (id == 0) return;
  const Definitions& definitions = level.state().definitions;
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
  LevelState& state = level.state();
  ModHost& host = *state.setup.mod_host;
  if (state.journal.on()) {
    state.journal.cause = state.journal.pending(self).think;
    const std::string name = host.think_name(level, self);
    const std::uint16_t own = callback_id(record_of(level, self), Callback::think);
    level.log("think", self, name.empty() ? state.definitions.callback_name(own) : name);
  }
  host.call(level, {.which = Callback::think, .self = self});
}

}  // namespace gentity
