// The ids that a recording gives to events.
#pragma once

#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/level.hpp"
#include "replay/checkpoint.hpp"

namespace gentity::replay {

/// Turns the event logger's ids into the recording's. The logger keeps counting through every restore, whereas a
/// recording gives an event the same id however often it is played.
class EventIdMapper {
 public:
  /// Every event of the level must pass through here.
  LogEvent renumbered(LogEvent event) {
    latest_in_journal_ = event.id;
    event.id = recorded(event.id);
    event.cause = recorded(event.cause);
    return event;
  }

  /// The next event follows the recording's event `id`.
  void continue_after(std::uint64_t id) { offset_ = id - latest_in_journal_; }

  /// The causes of the entities' pending thinks, moves and scripts, with the recording's ids.
  std::vector<Checkpoint::PendingCauses> pending_causes(Level& level) const {
    std::vector<Checkpoint::PendingCauses> causes;
    for (std::uint32_t slot = 0; event_logger_of(level).on() && slot < slot_capacity(level); ++slot) {
      const Entity entity = entity_at(level, slot);
      if (!entity) continue;
      const auto [think, motion, script] = event_logger_of(level).pending(entity);
      if ((think | motion | script) != 0)
        causes.push_back({slot, {recorded(think), recorded(motion), recorded(script)}});
    }
    return causes;
  }

  static void restore(Level& level, std::span<const Checkpoint::PendingCauses> causes) {
    const auto marked = [](std::uint64_t id) { return id != 0 ? id | is_recorded : 0; };
    for (const auto& [slot, ids] : causes) {
      if (const Entity entity = entity_at(level, slot); entity && event_logger_of(level).on()) {
        event_logger_of(level).pending(entity) = {marked(ids.think), marked(ids.motion), marked(ids.script)};
      }
    }
  }

 private:
  /// Set in a cause that was restored from a checkpoint, and so already is one of the recording's ids.
  static constexpr std::uint64_t is_recorded = std::uint64_t{1} << 63;

  [[nodiscard]] std::uint64_t recorded(std::uint64_t id) const {
    if (id == 0) return 0;
    return (id & is_recorded) != 0 ? id & ~is_recorded : id + offset_;
  }

  std::uint64_t latest_in_journal_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace gentity::replay
