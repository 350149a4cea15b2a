// Tells an observer which entities may look different, so that it need not read a million that lie still. This is not
// state: it is in no save and no hash, and changes nothing in a level.
#pragma once

#include <memory>
#include <utility>

#include "engine/core/slot_set.hpp"
#include "engine/level/level_access.hpp"

namespace gentity {

/// Has the level add to `slots` each entity that gains a networked part, and each watched one that is linked, unlinked,
/// given a trait, or has its shared or networked part opened for writing. If the level did not yet do so, as after a
/// restore, `slots` becomes a new set of all networked entities, and the result is true.
bool follow_changes(const Level& level, std::shared_ptr<SlotSet>& slots);

/// Code that writes to a live entity's record directly calls this, unless it links the entity or only changes its
/// trajectories or events.
void note_change(Level& level, Entity entity);

/// Calls `visit(slot, record)` for each of the `slots`, in order; the record is null unless the slot has a networked
/// entity. Those for which it returns true leave the set, and are watched.
void visit_changes(const Level& level, SlotSet& slots, const auto& visit) {
  for (std::uint32_t slot = slots.next(0); slot != SlotSet::none; slot = slots.next(slot + 1)) {
    Record& record = detail::records_of(level)[slot];
    const bool is_networked = record.generation % 2 == 1 && record.net != nullptr;
    if (!visit(slot, is_networked ? &std::as_const(record) : nullptr)) continue;
    slots.erase(slot);
    if (is_networked) record.traits |= detail::watched_mark;
  }
}

}  // namespace gentity
