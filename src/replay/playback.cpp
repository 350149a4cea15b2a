#include "replay/playback.hpp"

#include <fmt/core.h>

#include <utility>

#include "gentity/gentity.hpp"
#include "replay/input_words.hpp"
#include "replay/saved_level.hpp"
#include "replay/tape.hpp"

namespace gentity::replay {

class Playback::Engine {
 public:
  Engine(Recording recording, PlaybackOptions options, LocatedMap located)
      : recording_(std::move(recording)),
        options_(std::move(options)),
        map_(std::move(located.map)),
        tape_({.origin = std::move(located.origin), .events = recording_.heading().has_events}, sink()) {
    tape_.stop();
    silent_ = true;
    level_ = open_level_for(recording_, map_, observed({.mods = options_.mods, .sleep = options_.sleep}));
    restore(recording_.checkpoint_before(0));
    finish_if_last();
  }

  Engine(const Map& map, const LevelOptions& level, RecordOptions record, std::size_t most_memory)
      : recording_({}),
        options_{.mods = level.mods, .event_log = level.event_log, .sleep = level.sleep, .most_memory = most_memory},
        input_log_(level.input_log),
        map_(map),
        tape_(std::move(record), sink()) {
    level_ = open_level(map, observed(level));
    recording_ = Recording(tape_.heading(*level_, level.seed, {}));
    tape_.begin(*level_);
  }

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] std::int64_t frame() const { return tape_.running() ? tape_.position().frame : frame_; }
  [[nodiscard]] Position first() const { return recording_.first(); }
  [[nodiscard]] Position last() const { return tape_.running() ? tape_.position() : recording_.last(); }
  [[nodiscard]] const MapOrigin& origin() const { return tape_.options().origin; }
  [[nodiscard]] const std::optional<Difference>& difference() const { return difference_; }
  void end_frame() { tape_.end_frame(); }

  const Recording& recording() {
    tape_.flush();
    return recording_;
  }

  Recording finished_recording() {
    Recording copy = recording();
    if (tape_.running()) copy.set_end(level_->hash());
    return copy;
  }

  void verify(bool on) {
    verifying_ = on && recording_.verifiable();
    if (!verifying_ || tape_.running()) return;
    if (restored_hash_ && level_->hash() != *restored_hash_) note("its save does not restore to the recorded hash");
    if (frame_ == last().frame) check_final_hash();
  }

  void seek(std::int64_t wish) {
    if (std::clamp(wish, first().frame, last().frame) == frame()) return;
    const bool was_live = tape_.running();
    tape_.flush();
    tape_.stop();
    const std::int64_t target = std::clamp(wish, first().frame, last().frame);
    const std::size_t checkpoint = recording_.checkpoint_before(target);
    silent_ = true;
    if (was_live || target < frame_ || recording_.start_of(checkpoint).frame > frame_) restore(checkpoint);
    while (frame_ < target) play_frame();
    finish_if_last();
    silent_ = false;
  }

  bool step() {
    if (frame() == last().frame) return false;
    silent_ = false;
    play_frame();
    if (!recording_.verifiable()) return_to_the_record();
    finish_if_last();
    return true;
  }

  Level& take_over() {
    if (tape_.running()) return *level_;
    const bool is_past = frame_ < last().frame;
    if (is_past) drop_future();
    recording_.set_end(std::nullopt);
    const Time saved = recording_.start_of(recording_.checkpoint_before(frame_)).time;
    tape_.numbers().go_on_from(recording_.last().events);
    tape_.resume(*level_, recording_.last(), saved);
    // What another version recorded may not lead to this state, so the new play starts from a save of its own.
    if (is_past && !recording_.verifiable()) tape_.add_checkpoint();
    silent_ = false;
    return *level_;
  }

 private:
  Tape::Sink sink() {
    return [this](Chunk chunk) {
      const bool is_checkpoint = chunk.kind == ChunkKind::checkpoint;
      recording_.append(std::move(chunk));
      if (is_checkpoint) recording_.trim(options_.most_memory);
    };
  }

  LevelOptions observed(LevelOptions options) {
    options.input_log = [this](const Input& input) {
      tape_.hear(input);
      if (input_log_ && tape_.running()) input_log_(input);
    };
    if (!tape_.options().events && !options_.event_log) return options;
    options.event_log = [this](const LogEvent& event) {
      const LogEvent own = tape_.hear(event);
      if (options_.event_log && !silent_) options_.event_log(own);
    };
    return options;
  }

  void restore(std::size_t index) {
    const Checkpoint checkpoint = recording_.checkpoint_at(index);
    restore_into(*level_, recording_, checkpoint.save);
    EventNumbers::restore(*level_, checkpoint.causes);
    tape_.numbers().go_on_from(recording_.start_of(index).events);
    frame_ = equal_frame_ = recording_.start_of(index).frame;
    restored_hash_ = checkpoint.hash();
    chunk_ = index;
    block_ = {};
    next_step_ = 0;
    finished_ = false;
  }

  /// Null at the end of the recording.
  const Block::Step* next_step() {
    while (next_step_ == block_.steps.size()) {
      if (chunk_ + 1 == recording_.chunk_count()) return nullptr;
      block_ = recording_.kind_at(chunk_ + 1) == ChunkKind::block ? recording_.block_at(chunk_ + 1) : Block{};
      ++chunk_;
      next_step_ = 0;
    }
    restored_hash_.reset();
    return &block_.steps[next_step_++];
  }

  /// Plays inputs up to the next frame, and returns what was recorded of that. Null if none is left.
  const FrameEnd* play_inputs() {
    while (const Block::Step* step = next_step()) {
      const auto* input = std::get_if<Input>(step);
      if (input == nullptr) return &std::get<FrameEnd>(*step);
      try {
        level_->apply(*input);
      } catch (const InputError& error) {
        if (refusal_.empty()) {
          refusal_ = fmt::format("the game refuses that {}: {}", describe(*input, map_.game()), error.what());
        }
      }
    }
    return nullptr;
  }

  void play_frame() {
    refusal_.clear();
    const FrameEnd* recorded = play_inputs();
    if (recorded == nullptr) recording_.refuse("is damaged: a frame is missing");
    level_->frame();
    ++frame_;
    if (verifying_ && !difference_) compare_with(*recorded);
  }

  void compare_with(const FrameEnd& recorded) {
    std::string_view what = describe_difference(recorded.pulse, pulse_of(*level_));
    if (what.empty() && level_->now() != recorded.time) what = "the clock differs";
    if (what.empty() && recorded.hash && level_->hash() != *recorded.hash) what = "the level's hash differs";
    if (!what.empty()) {
      note(refusal_.empty() ? what : refusal_);
    } else if (recorded.hash) {
      equal_frame_ = frame_;
    }
  }

  void note(std::string_view what) {
    if (!difference_) difference_ = {frame_, level_->now(), equal_frame_, std::string(what)};
  }

  void finish_if_last() {
    if (frame_ < last().frame || std::exchange(finished_, true)) return;
    play_inputs();
    if (verifying_) check_final_hash();
  }

  void check_final_hash() {
    const std::optional<std::uint64_t> hash = recording_.final_hash();
    if (hash && level_->hash() != *hash) note("the level's final hash differs");
  }

  /// A guess at another version's play strays, so it is put right at each save.
  void return_to_the_record() {
    const std::size_t checkpoint = recording_.checkpoint_before(frame_);
    if (recording_.start_of(checkpoint).frame == frame_) restore(checkpoint);
  }

  void drop_future() {
    const std::size_t checkpoint = recording_.checkpoint_before(frame_);
    if (recording_.start_of(checkpoint).frame == frame_) return recording_.drop_from(checkpoint + 1);
    Chunk kept = cut_block(block_, recording_.events_at(chunk_), recording_.start_of(chunk_), frame_);
    recording_.drop_from(chunk_);
    recording_.append(std::move(kept));
  }

  Recording recording_;
  PlaybackOptions options_;
  InputLog input_log_;
  Map map_;
  Tape tape_;
  std::optional<Level> level_;
  bool silent_ = false;

  // Where the level stands, unless it is taken over.
  std::int64_t frame_ = 0;
  std::size_t chunk_ = 0;
  Block block_;
  std::size_t next_step_ = 0;
  bool finished_ = false;  ///< The inputs after the last frame have been played.

  bool verifying_ = false;
  std::optional<std::uint64_t> restored_hash_;  ///< While nothing has been played since a restore.
  std::int64_t equal_frame_ = 0;
  std::string refusal_;  ///< Of the present frame's first input that the game would not take.
  std::optional<Difference> difference_;
};

Playback::Playback(Recording recording, PlaybackOptions options) {
  LocatedMap located = locate(recording.heading().map, options.search, recording.path());
  engine_ = std::make_unique<Engine>(std::move(recording), std::move(options), std::move(located));
}

Playback::Playback(const Map& map, const LevelOptions& level, RecordOptions record, std::size_t most_memory)
    : engine_(std::make_unique<Engine>(map, level, std::move(record), most_memory)) {}

Playback::~Playback() = default;
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;

const Level& Playback::level() const { return engine_->level(); }
std::int64_t Playback::frame() const { return engine_->frame(); }
bool Playback::at_end() const { return frame() == last().frame; }
const Recording& Playback::recording() { return engine_->recording(); }
Recording Playback::finished_recording() { return engine_->finished_recording(); }
Position Playback::first() const { return engine_->first(); }
Position Playback::last() const { return engine_->last(); }
const MapOrigin& Playback::origin() const { return engine_->origin(); }
void Playback::seek(std::int64_t frame) { engine_->seek(frame); }
bool Playback::step() { return engine_->step(); }
void Playback::verify(bool on) { engine_->verify(on); }
const std::optional<Difference>& Playback::difference() const { return engine_->difference(); }
Level& Playback::take_over() { return engine_->take_over(); }
void Playback::end_frame() { engine_->end_frame(); }

}  // namespace gentity::replay
