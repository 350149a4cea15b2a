// Calling an entity's callbacks.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// Brackets a callback or other nested step: what it logs is not the cause of what its caller does next.
class Nested {
 public:
  explicit Nested(LevelState& state) : state_(state), cause_(state.journal.cause) { ++state.depth; }
  ~Nested() {
    --state_.depth;
    state_.journal.cause = cause_;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;

 private:
  LevelState& state_;
  std::uint64_t cause_;
};

/// Whether callbacks are nested so deeply that the call stack is at risk. If so, this reports it.
bool too_deep(Level& level, Entity entity);

/// Throws `std::logic_error` if a callback is running.
void require_between_frames(const LevelState& state, std::string_view what);

/// For a `DeadEntity` that a callback let escape.
void report_dead_handle(Level& level, Entity culprit);

inline std::uint16_t& callback_id(Record& record, Callback which) {
  return record.callbacks[static_cast<std::size_t>(which)];
}

// Each does nothing if the entity is dead or lacks that callback.
void call(Level& level, Callback which, Entity self);
void call(Level& level, Callback which, Entity self, Entity other);
void call(Level& level, Callback which, Entity self, const Hit& hit);

/// The last step of `think_if_due` in a level that has Lua mods.
void think_with_mods(Level& level, Entity self);

/// Runs the think of a live entity if it is due.
inline void think_if_due(Level& level, Entity self, Record& record) {
  LevelState& state = level.state();
  if (record.next_think == 0ms || record.next_think > state.clock.now) return;
  record.next_think = 0ms;
  const auto think = state.definitions.callback_at<Think>(callback_id(record, Callback::think));
  if (think == nullptr) return;
  if (state.setup.mod_host != nullptr) return think_with_mods(level, self);
  if (state.journal.on()) {
    state.journal.cause = state.journal.pending(self).think;
    level.log("think", self, state.definitions.callback_name(callback_id(record, Callback::think)));
  }
  think(level, self);
}

/// "func_door 75", for log texts.
std::string label(const Level& level, Entity entity);

}  // namespace gentity
