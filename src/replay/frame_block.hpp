// A stretch of play, usually a second: its inputs and frames in order, and then its events.
#pragma once

#include <variant>

#include "replay/chunk.hpp"
#include "replay/frame_checksum.hpp"
#include "replay/input_codec.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::replay {

/// What is recorded after each frame.
struct FrameRecord {
  Time time{};
  FrameChecksum checksum;
  std::optional<std::uint64_t> hash;
};

struct FrameBlock {
  using Step = std::variant<Input, FrameRecord>;

  std::vector<Step> steps;
};

// Both take a block's unpacked bytes and where it begins and ends, and throw `InputError`.
FrameBlock read_steps(std::string_view bytes, const RecordingPosition& start, const RecordingPosition& end);
std::vector<RecordedEvent> read_events(std::string_view bytes, const RecordingPosition& start,
                                       const RecordingPosition& end);

class FrameBlockWriter {
 public:
  explicit FrameBlockWriter(const RecordingPosition& start = {}) : end_(start), event_time_(start.time) {}

  /// The event gets the next id, whatever its own is. `name` is the name of its entity.
  void add(const LogEvent& event, std::string_view name);
  /// Whether an event without a cause has been added since the latest input or frame.
  [[nodiscard]] bool has_root() const { return has_root_; }
  /// Describes the input that led to those events. Call it before adding the input itself.
  void set_root_input(std::string_view input_in_words);
  void add(const Input& input);
  void add(const FrameRecord& frame);

  [[nodiscard]] std::size_t size() const { return steps_.size() + events_.size(); }
  [[nodiscard]] const RecordingPosition& end() const { return end_; }
  /// Packs the block, and begins the next one where it ends.
  Chunk finish();

 private:
  RecordingPosition end_;
  std::string steps_;
  std::string events_;
  MoveCodec moves_;
  Time event_time_;
  bool has_root_ = false;
};

/// The part of a block up to the end of one of its frames.
Chunk cut_block(const FrameBlock& block, const std::vector<RecordedEvent>& events, const RecordingPosition& start,
                std::int64_t last_frame);

}  // namespace gentity::replay
