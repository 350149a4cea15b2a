// The recording logic that `Recorder` and `Playback` share.
#pragma once

#include "replay/event_id_mapper.hpp"
#include "replay/frame_block.hpp"
#include "replay/recorder.hpp"

namespace gentity::replay {

/// Turns a level's inputs, events and frames into chunks, and hands them to a sink. It must not be moved.
class ChunkRecorder {
 public:
  using Sink = std::function<void(Chunk)>;

  ChunkRecorder(RecordOptions options, Sink sink) : options_(std::move(options)), sink_(std::move(sink)) {}

  [[nodiscard]] const RecordOptions& options() const { return options_; }
  [[nodiscard]] EventIdMapper& numbers() { return id_mapper_; }
  [[nodiscard]] bool running() const { return level_ != nullptr; }
  [[nodiscard]] const RecordingPosition& position() const { return block_.end(); }

  // The level's observers. While recording is stopped they keep only the events of a new level's loading.

  /// Returns the event with the recording's ids.
  LogEvent record(const LogEvent& event);
  void record(const Input& input);

  /// `file` is where the recording will be; empty if it stays in memory.
  [[nodiscard]] RecordingHeader header(const Level& level, std::uint32_t seed, const std::filesystem::path& file) const;
  /// Starts a recording: writes the loading's events, if the level is new, and a checkpoint.
  void begin(Level& level);
  /// Continues a recording. `saved` is the time of its latest checkpoint.
  void resume(Level& level, const RecordingPosition& position, Time saved);
  void end_frame();
  /// Call it only straight after a frame.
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
  EventIdMapper id_mapper_;
  std::optional<std::vector<RecordedEvent>> loading_{std::in_place};
  Level* level_ = nullptr;
  FrameBlockWriter block_;
  std::int64_t level_frames_ = 0;
  Time saved_at_{};
  std::int64_t hashed_frame_ = 0;
  Time paused_for_{};
};

}  // namespace gentity::replay
