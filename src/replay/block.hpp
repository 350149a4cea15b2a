// A stretch of play, usually a second: its inputs and frames in order, and then its events.
#pragma once

#include <variant>

#include "replay/chunk.hpp"
#include "replay/input_codec.hpp"
#include "replay/pulse.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::replay {

/// A frame was run, and left this.
struct FrameEnd {
  Time time{};
  Pulse pulse;
  std::optional<std::uint64_t> hash;
};

struct Block {
  using Step = std::variant<Input, FrameEnd>;

  std::vector<Step> steps;
};

// Both take a block's unpacked bytes and where it begins and ends, and throw `InputError`.
Block read_steps(std::string_view bytes, const Position& start, const Position& end);
std::vector<RecordedEvent> read_events(std::string_view bytes, const Position& start, const Position& end);

class BlockWriter {
 public:
  explicit BlockWriter(const Position& start = {}) : end_(start), event_time_(start.time) {}

  /// The event gets the next id, whatever it has. `name` is its entity's.
  void add(const LogEvent& event, std::string_view name);
  /// Whether an event with no cause has come since the latest input or frame...
  [[nodiscard]] bool has_root() const { return has_root_; }
  /// ...and the input that it came of, to be given before that input itself.
  void credit(std::string_view input_in_words);
  void add(const Input& input);
  void add(const FrameEnd& frame);

  [[nodiscard]] std::size_t size() const { return steps_.size() + events_.size(); }
  [[nodiscard]] const Position& end() const { return end_; }
  /// Begins the next block where this one ends.
  Chunk finish();

 private:
  Position end_;
  std::string steps_;
  std::string events_;
  MoveCodec moves_;
  Time event_time_;
  bool has_root_ = false;
};

/// The part of a block up to the end of one of its frames.
Chunk cut_block(const Block& block, const std::vector<RecordedEvent>& events, const Position& start,
                std::int64_t last_frame);

}  // namespace gentity::replay
