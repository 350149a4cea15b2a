// What the inspector remembers of a level's frames: their events, and what they cost.
#pragma once

#include <set>
#include <unordered_map>

#include "gentity/level.hpp"
#include "tools/inspector/event_history.hpp"

namespace gentity::inspector {

struct FrameSample {
  Time time{};
  float cost_us = 0;
  std::uint32_t entities = 0;
  std::int64_t frame = 0;
};

class FrameHistory {
 public:
  static constexpr std::size_t most_samples = 200'000;
  static constexpr std::size_t most_pokes = 4096;

  /// What `drop_future` has removed.
  struct DroppedFrames {
    EventHistory::ByImportance events;
    std::deque<FrameSample> samples;
    EventHistory::Events pokes;
  };

  /// `capacity` is that of the `EventHistory`.
  explicit FrameHistory(std::size_t capacity) : events_(capacity) {}

  /// Takes an event from the level's log. It is pending until the next `commit_frame`, which fills in a missing name.
  void record(const LogEvent& event, std::string_view name = {});
  /// How many events have been recorded since the last `commit_frame`.
  [[nodiscard]] std::size_t pending_count() const { return pending_events_.size(); }
  /// Marks the pending event at this position, if there is one, as the start of a poke.
  void mark_poke(std::size_t position);
  /// Takes an event that was read from a recording.
  void add(RecordedEvent event);
  /// Gives an event without a name the one that its entity began with. Older recordings hold no script names.
  void supply_name(RecordedEvent& event) const;
  /// Takes an input from the level's log, as the origin of the events since the previous input or frame.
  void record(const Input& input, GameKind game);
  /// Notes the names that the level's entities begin with.
  void begin(const Level& level);
  /// Adds the pending events to the history, under the level's latest frame.
  void commit_frame(const Level& level);
  /// A frame that is played again keeps its first cost.
  void add_sample(const Level& level, std::chrono::nanoseconds cost);
  /// Removes and returns all that came after the level's latest frame.
  DroppedFrames drop_future(const Level& level);
  /// Undoes `drop_future`, and discards whatever has been added after that frame since.
  void replace_future(const Level& level, DroppedFrames future);

  [[nodiscard]] const EventHistory& events() const { return events_; }
  /// In order of time.
  [[nodiscard]] const std::deque<FrameSample>& samples() const { return samples_; }
  /// Null for a frame that has not been timed.
  [[nodiscard]] const FrameSample* sample_of(std::int64_t frame) const;
  /// The first event of each poke, in order.
  [[nodiscard]] const EventHistory::Events& pokes() const { return pokes_; }

 private:
  EventHistory events_;
  std::vector<RecordedEvent> pending_events_;
  std::size_t attributed_count_ = 0;  ///< How many pending events belong to earlier inputs.
  /// The entities' names at the start, by slot. They name an entity that is freed before its frame is committed.
  std::unordered_map<std::uint32_t, std::pair<Entity, std::string>> first_names_;
  std::deque<FrameSample> samples_;
  std::set<std::uint64_t> pending_pokes_;  ///< Events' ids.
  EventHistory::Events pokes_;
};

}  // namespace gentity::inspector
