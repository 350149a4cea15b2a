// Running a think that is due. It is inline because a frame may run a million of them.
#pragma once

#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"

namespace gentity {

/// Logs and calls the think for `think_if_due` in a level that has a `ModHost`.
void think_with_mods(Level& level, Entity self);

/// Runs the think of a live entity if it is due.
inline void think_if_due(Level& level, Entity self, Record& record) {
  LevelState& state = level_state(level);
  if (record.next_think == 0ms || record.next_think > state.clock.now) return;
  record.next_think = 0ms;
  const auto think = state.definitions.callback_at<Think>(callback_id(record, Callback::think));
  if (think == nullptr) return;
  if (state.setup.mod_host != nullptr) return think_with_mods(level, self);
  if (state.event_logger.on()) {
    state.event_logger.cause = state.event_logger.pending(self).think;
    level.log("think", self, state.definitions.callback_name(callback_id(record, Callback::think)));
  }
  think(level, self);
}

}  // namespace gentity
