// The ids that a recording gives to events.
#pragma once

#include "game/level_state.hpp"
#include "replay/checkpoint.hpp"

namespace gentity::replay {

/// A level's journal counts on through every restore, where a recording gives an event one id however often it is
/// played. This turns the journal's ids into the recording's.
class EventNumbers {
 public:
  /// Every event of the level must pass through here.
  LogEvent renumbered(LogEvent event) {
    latest_in_journal_ = event.id;
    event.id = recorded(event.id);
    event.cause = recorded(event.cause);
    return event;
  }

  /// The next event follows the recording's event `id`.
  void go_on_from(std::uint64_t id) { offset_ = id - latest_in_journal_; }

  /// What the level's entities will name as the causes of their later turns.
  std::vector<Checkpoint::OpenCauses> open_causes(Level& level) const {
    std::vector<Checkpoint::OpenCauses> causes;
    LevelState& state = level.state();
    for (std::uint32_t slot = 0; state.journal.on() && slot < state.pool.records().capacity; ++slot) {
      const Entity entity = state.pool.at(slot);
      if (!entity) continue;
      const auto [think, motion, script] = state.journal.pending(entity);
      if ((think | motion | script) != 0)
        causes.push_back({slot, {recorded(think), recorded(motion), recorded(script)}});
    }
    return causes;
  }

  static void restore(Level& level, std::span<const Checkpoint::OpenCauses> causes) {
    const auto marked = [](std::uint64_t id) { return id != 0 ? id | is_recorded : 0; };
    LevelState& state = level.state();
    for (const auto& [slot, ids] : causes) {
      if (const Entity entity = state.pool.at(slot); entity && state.journal.on()) {
        state.journal.pending(entity) = {marked(ids.think), marked(ids.motion), marked(ids.script)};
      }
    }
  }

 private:
  /// Marks a cause in the journal that came from a checkpoint, and so is the recording's own id.
  static constexpr std::uint64_t is_recorded = std::uint64_t{1} << 63;

  [[nodiscard]] std::uint64_t recorded(std::uint64_t id) const {
    if (id == 0) return 0;
    return (id & is_recorded) != 0 ? id & ~is_recorded : id + offset_;
  }

  std::uint64_t latest_in_journal_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace gentity::replay
