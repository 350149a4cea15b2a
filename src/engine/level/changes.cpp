#include "engine/level/changes.hpp"

#include "engine/level/level_state.hpp"

namespace gentity {

bool follow_changes(const Level& level, std::shared_ptr<SlotSet>& slots) {
  LevelState& state = detail::LevelAccess::state(level);
  std::erase_if(state.change_sets, [](const std::weak_ptr<SlotSet>& set) { return set.expired(); });
  if (std::ranges::any_of(state.change_sets, [&](const std::weak_ptr<SlotSet>& set) { return set.lock() == slots; })) {
    return false;
  }
  slots = std::make_shared<SlotSet>(state.networked);
  state.change_sets.push_back(slots);
  return true;
}

void Level::report_change(Entity entity) {
  state_->pool[entity.slot].traits &= ~detail::watched_mark;
  for (const std::weak_ptr<SlotSet>& set : state_->change_sets) {
    if (const std::shared_ptr<SlotSet> slots = set.lock()) slots->insert(entity.slot);
  }
}

void note_change(Level& level, Entity entity) { level.shared(entity); }

}  // namespace gentity
