// The timelines that pokes have replaced.
#pragma once

#include "tools/inspector/timeline.hpp"

namespace gentity::inspector {

class UndoStack {
 public:
  static constexpr std::size_t most_entries = 64;
  static constexpr std::size_t most_bytes = std::size_t{512} << 20;

  struct Entry {
    Timeline::PokeLog poke_log;
    std::optional<Timeline::Branch> branch;  ///< Without it, the timeline is played again from the poke log.
  };

  /// Past the limits, the oldest entries are forgotten. The latest always stays.
  void push(Entry entry) {
    entries_.push_back(std::move(entry));
    while (entries_.size() > most_entries || (entries_.size() > 1 && bytes() > most_bytes)) entries_.pop_front();
  }

  /// Call it after a reload, because the branches were recorded on the old map.
  void forget_branches() {
    for (Entry& entry : entries_) entry.branch.reset();
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  Entry& latest() { return entries_.back(); }
  void pop() { entries_.pop_back(); }

 private:
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const Entry& entry : entries_) {
      if (!entry.branch) continue;
      sum += entry.branch->recording.memory();
      for (const EventHistory::Events& events : entry.branch->future.events)
        sum += events.size() * sizeof(RecordedEvent);
    }
    return sum;
  }

  std::deque<Entry> entries_;
};

}  // namespace gentity::inspector
