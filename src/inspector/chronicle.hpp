// What the inspector remembers of a level's frames: their events, and what they cost.
#pragma once

#include <unordered_map>

#include "gentity/level.hpp"
#include "inspector/history.hpp"

namespace gentity::inspector {

struct FrameSample {
  Time time{};
  float cost_us = 0;
  std::uint32_t entities = 0;
};

class Chronicle {
 public:
  static constexpr std::size_t most_samples = 200'000;

  /// See `History` for `room`.
  explicit Chronicle(std::size_t room) : history_(room) {}

  /// From the level's event log. It joins the history at the next `file_events`.
  void hear(const LogEvent& event);
  /// From its input log: what has been heard since the last input or frame came of this one.
  void hear(const Input& input, GameKind game);
  /// Notes the names that the level's entities begin with.
  void begin(const Level& level);
  /// What has been heard belongs to the level's latest frame.
  void file_events(const Level& level);
  /// A frame that is played again keeps its first cost.
  void add_sample(const Level& level, std::chrono::nanoseconds cost);
  /// Forgets what came after the level's latest frame.
  void drop_future(const Level& level);

  [[nodiscard]] History& history() { return history_; }
  [[nodiscard]] const History& history() const { return history_; }
  /// In order of time.
  [[nodiscard]] const std::deque<FrameSample>& samples() const { return samples_; }

 private:
  History history_;
  std::vector<RecordedEvent> heard_;
  std::size_t credited_ = 0;  ///< So many of those came of earlier inputs.
  /// By slot, for the entity that is gone by the end of the frame.
  std::unordered_map<std::uint32_t, std::pair<Entity, std::string>> first_names_;
  std::deque<FrameSample> samples_;
};

}  // namespace gentity::inspector
