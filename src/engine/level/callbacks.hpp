// Calling an entity's callbacks.
#pragma once

#include "engine/level/level_access.hpp"
#include "gentity/logging.hpp"

namespace gentity {

/// Whether callbacks are nested so deeply that the call stack is at risk. If so, this reports it.
bool too_deep(Level& level, Entity entity);

/// Reports an error that a callback let escape.
void report_call_error(Level& level, Entity culprit, const CallError& error);

/// Refuses a call of `Level` that cannot be carried out. In a callback that is a diagnostic, since an exception would
/// leave the frame half done. Elsewhere it throws `std::logic_error`.
[[gnu::cold]] void refuse_call(Level& level, Entity entity, std::string_view rule, std::string_view message);

inline std::uint16_t& callback_id(Record& record, Callback which) {
  return record.callbacks[static_cast<std::size_t>(which)];
}

// Each runs one of an entity's callbacks, and does nothing if the entity is dead or lacks that callback.
void call(Level& level, Callback which, Entity self);
void call(Level& level, Callback which, Entity self, Entity other);
void call(Level& level, Callback which, Entity self, const Hit& hit);

/// Runs the think of a live entity if it is due.
void think_if_due(Level& level, Entity self);

}  // namespace gentity
