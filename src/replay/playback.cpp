#include "replay/playback.hpp"

#include <fmt/core.h>

#include <utility>

#include "gentity/gentity.hpp"
#include "replay/chunk_recorder.hpp"
#include "replay/input_description.hpp"
#include "replay/saved_level.hpp"

namespace gentity::replay {

class Playback::Impl {
 public:
  Impl(Recording recording, PlaybackOptions options, LocatedMap located)
      : recording_(std::move(recording)),
        options_(std::move(options)),
        map_(std::move(located.map)),
        chunks_({.origin = std::move(located.origin), .events = recording_.header().has_events}, sink()) {
    chunks_.stop();
    silent_ = true;
    level_ = open_level_for(recording_, map_, observed({.mods = options_.mods, .sleep = options_.sleep}));
    restore(recording_.checkpoint_before(0));
    finish_if_last();
  }

  Impl(const Map& map, const LevelOptions& level, RecordOptions record, std::size_t most_memory)
      : recording_({}),
        options_{.mods = level.mods, .event_log = level.event_log, .sleep = level.sleep, .most_memory = most_memory},
        input_log_(level.input_log),
        map_(map),
        chunks_(std::move(record), sink()) {
    level_ = open_level(map, observed(level));
    recording_ = Recording(chunks_.header(*level_, level.seed, {}));
    chunks_.begin(*level_);
  }

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] std::int64_t frame() const { return chunks_.running() ? chunks_.position().frame : frame_; }
  [[nodiscard]] RecordingPosition first() const { return recording_.first(); }
  [[nodiscard]] RecordingPosition last() const { return chunks_.running() ? chunks_.position() : recording_.last(); }
  [[nodiscard]] const MapOrigin& origin() const { return chunks_.options().origin; }
  [[nodiscard]] const std::optional<Desync>& difference() const { return difference_; }
  void end_frame() { chunks_.end_frame(); }

  const Recording& recording() {
    chunks_.flush();
    return recording_;
  }

  Recording finished_recording() {
    Recording copy = recording();
    if (chunks_.running()) copy.set_end(level_->hash());
    return copy;
  }

  void verify(bool on) {
    verifying_ = on && recording_.verifiable();
    if (!verifying_ || chunks_.running()) return;
    if (restored_hash_ && level_->hash() != *restored_hash_) note("its save does not restore to the recorded hash");
    if (frame_ == last().frame) check_final_hash();
  }

  void seek(std::int64_t wish) {
    if (std::clamp(wish, first().frame, last().frame) == frame()) return;
    const bool was_live = chunks_.running();
    chunks_.flush();
    chunks_.stop();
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
    if (!recording_.verifiable()) resync_at_checkpoint();
    finish_if_last();
    return true;
  }

  Level& take_over() {
    if (chunks_.running()) return *level_;
    const bool is_past = frame_ < last().frame;
    if (is_past) drop_future();
    recording_.set_end(std::nullopt);
    const Time saved = recording_.start_of(recording_.checkpoint_before(frame_)).time;
    chunks_.numbers().continue_after(recording_.last().events);
    chunks_.resume(*level_, recording_.last(), saved);
    // What another version recorded may not lead to this state, so the new play starts from a save of its own.
    if (is_past && !recording_.verifiable()) chunks_.add_checkpoint();
    silent_ = false;
    return *level_;
  }

  void revert(Recording earlier, std::int64_t frame) {
    chunks_.flush();
    chunks_.stop();
    recording_ = std::move(earlier);
    silent_ = true;
    restore(recording_.checkpoint_before(frame));
    seek(frame);
    finish_if_last();
  }

 private:
  ChunkRecorder::Sink sink() {
    return [this](Chunk chunk) {
      const bool is_checkpoint = chunk.kind == ChunkKind::checkpoint;
      recording_.append(std::move(chunk));
      if (is_checkpoint) recording_.trim(options_.most_memory);
    };
  }

  LevelOptions observed(LevelOptions options) {
    options.input_log = [this](const Input& input) {
      chunks_.record(input);
      if (input_log_ && chunks_.running()) input_log_(input);
    };
    if (!chunks_.options().events && !options_.event_log) return options;
    options.event_log = [this](const LogEvent& event) {
      const LogEvent own = chunks_.record(event);
      if (options_.event_log && !silent_) options_.event_log(own);
    };
    return options;
  }

  void restore(std::size_t index) {
    const Checkpoint checkpoint = recording_.checkpoint_at(index);
    restore_into(*level_, recording_, checkpoint.save);
    EventIdMapper::restore(*level_, checkpoint.causes);
    chunks_.numbers().continue_after(recording_.start_of(index).events);
    frame_ = equal_frame_ = recording_.start_of(index).frame;
    restored_hash_ = checkpoint.hash();
    chunk_ = index;
    block_ = {};
    next_step_ = 0;
    finished_ = false;
  }

  /// Null at the end of the recording.
  const FrameBlock::Step* next_step() {
    while (next_step_ == block_.steps.size()) {
      if (chunk_ + 1 == recording_.chunk_count()) return nullptr;
      block_ = recording_.kind_at(chunk_ + 1) == ChunkKind::block ? recording_.block_at(chunk_ + 1) : FrameBlock{};
      ++chunk_;
      next_step_ = 0;
    }
    restored_hash_.reset();
    return &block_.steps[next_step_++];
  }

  /// Applies the inputs up to the next frame, and returns that frame's record; null if no frame is left.
  const FrameRecord* play_inputs() {
    while (const FrameBlock::Step* step = next_step()) {
      const auto* input = std::get_if<Input>(step);
      if (input == nullptr) return &std::get<FrameRecord>(*step);
      try {
        level_->apply(*input);
      } catch (const InputError& error) {
        if (input_error_.empty()) {
          input_error_ = fmt::format("the game refuses that {}: {}", describe(*input, map_.game()), error.what());
        }
      }
    }
    return nullptr;
  }

  void play_frame() {
    input_error_.clear();
    const FrameRecord* recorded = play_inputs();
    if (recorded == nullptr) recording_.refuse("is damaged: a frame is missing");
    level_->frame();
    ++frame_;
    if (verifying_ && !difference_) compare_with(*recorded);
  }

  void compare_with(const FrameRecord& recorded) {
    std::string_view what = describe_difference(recorded.checksum, frame_checksum(*level_));
    if (what.empty() && level_->now() != recorded.time) what = "the clock differs";
    if (what.empty() && recorded.hash && level_->hash() != *recorded.hash) what = "the level's hash differs";
    if (!what.empty()) {
      note(input_error_.empty() ? what : input_error_);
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

  /// Playing another simulation version's inputs drifts from the recording, so each save is restored on the way.
  void resync_at_checkpoint() {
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
  ChunkRecorder chunks_;
  std::optional<Level> level_;
  bool silent_ = false;

  // The level's position in the recording, unless it is taken over.
  std::int64_t frame_ = 0;
  std::size_t chunk_ = 0;
  FrameBlock block_;
  std::size_t next_step_ = 0;
  bool finished_ = false;  ///< The inputs after the last frame have been played.

  bool verifying_ = false;
  std::optional<std::uint64_t> restored_hash_;  ///< While nothing has been played since a restore.
  std::int64_t equal_frame_ = 0;
  std::string input_error_;  ///< Why the game refused an input of the present frame; only the first is kept.
  std::optional<Desync> difference_;
};

Playback::Playback(Recording recording, PlaybackOptions options) {
  LocatedMap located =
      options.map ? LocatedMap{*options.map} : locate(recording.header().map, options.search, recording.path());
  impl_ = std::make_unique<Impl>(std::move(recording), std::move(options), std::move(located));
}

Playback::Playback(const Map& map, const LevelOptions& level, RecordOptions record, std::size_t most_memory)
    : impl_(std::make_unique<Impl>(map, level, std::move(record), most_memory)) {}

Playback::~Playback() = default;
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;

const Level& Playback::level() const { return impl_->level(); }
std::int64_t Playback::frame() const { return impl_->frame(); }
bool Playback::at_end() const { return frame() == last().frame; }
const Recording& Playback::recording() { return impl_->recording(); }
Recording Playback::finished_recording() { return impl_->finished_recording(); }
RecordingPosition Playback::first() const { return impl_->first(); }
RecordingPosition Playback::last() const { return impl_->last(); }
const MapOrigin& Playback::origin() const { return impl_->origin(); }
void Playback::seek(std::int64_t frame) { impl_->seek(frame); }
bool Playback::step() { return impl_->step(); }
void Playback::verify(bool on) { impl_->verify(on); }
const std::optional<Desync>& Playback::difference() const { return impl_->difference(); }
Level& Playback::take_over() { return impl_->take_over(); }
void Playback::end_frame() { impl_->end_frame(); }
void Playback::revert(Recording earlier, std::int64_t frame) { impl_->revert(std::move(earlier), frame); }

}  // namespace gentity::replay
