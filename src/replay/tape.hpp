// The writing half that `Recorder` and `Playback` share.
#pragma once

#include "replay/block.hpp"
#include "replay/event_numbers.hpp"
#include "replay/recorder.hpp"

namespace gentity::replay {

/// Turns what a level takes in and logs into chunks, wherever they are to go. It must stay where it is.
class Tape {
 public:
  using Sink = std::function<void(Chunk)>;

  Tape(RecordOptions options, Sink sink) : options_(std::move(options)), sink_(std::move(sink)) {}

  [[nodiscard]] const RecordOptions& options() const { return options_; }
  [[nodiscard]] EventNumbers& numbers() { return numbers_; }
  [[nodiscard]] bool running() const { return level_ != nullptr; }
  [[nodiscard]] const Position& position() const { return block_.end(); }

  // The level's observers. While the tape is stopped they keep nothing, apart from a new level's loading.

  /// Returns the event with the recording's ids.
  LogEvent hear(const LogEvent& event);
  void hear(const Input& input);

  /// `file` is where the recording will be; empty if it stays in memory.
  [[nodiscard]] Heading heading(const Level& level, std::uint32_t seed, const std::filesystem::path& file) const;
  /// Starts a recording: writes the loading's events, if the level is new, and a checkpoint.
  void begin(Level& level);
  /// Goes on with one. `saved` is the time of its latest checkpoint.
  void resume(Level& level, const Position& position, Time saved);
  void end_frame();
  /// Only straight after a frame.
  void add_checkpoint() { add(checkpoint()); }
  /// Ends the block early.
  void flush();
  void stop();

 private:
  [[nodiscard]] Checkpoint checkpoint() const;
  void add(const Checkpoint& checkpoint);
  [[nodiscard]] bool is_due_for_save() const;
  [[nodiscard]] bool is_due_for_hash() const;

  RecordOptions options_;
  Sink sink_;
  EventNumbers numbers_;
  std::optional<std::vector<RecordedEvent>> loading_{std::in_place};
  Level* level_ = nullptr;
  BlockWriter block_;
  std::int64_t level_frames_ = 0;
  Time saved_at_{};
  std::int64_t hashed_frame_ = 0;
  Time paused_for_{};
};

}  // namespace gentity::replay
