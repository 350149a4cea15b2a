#include "replay/chunk_recorder.hpp"

#include "engine/level/level_access.hpp"
#include "replay/input_description.hpp"

namespace gentity::replay {
namespace {

/// In bytes. A block ends early at the first input or frame past `full_block`, or the first event past
/// `overfull_block`.
constexpr std::size_t full_block = std::size_t{1} << 20;
constexpr std::size_t overfull_block = std::size_t{4} << 20;

// Saves and hashes visit every entity, so they are made less often as the level grows.
constexpr Time usual_save_interval = 5s;
constexpr std::size_t entities_per_second_between_saves = 10'000;
constexpr std::size_t entities_hashed_per_frame = 200;
constexpr std::size_t entities_like_a_player = 8;

}  // namespace

LogEvent ChunkRecorder::record(const LogEvent& event) {
  const LogEvent own = id_mapper_.renumbered(event);
  if (!options_.events) return own;
  if (running()) {
    block_.add(own, name_of(*level_, own.entity));
    if (block_.size() > overfull_block) flush();
  } else if (loading_) {
    loading_->push_back(recorded(own, {}));
  }
  return own;
}

void ChunkRecorder::record(const Input& input) {
  // A paused level ignores commands, and a pause may last for hours.
  if (!running() || (level_->paused() && std::holds_alternative<input::Move>(input))) return;
  // The events so far belong to the input or frame that follows an answer.
  const bool is_answer = std::holds_alternative<input::Answer>(input);
  if (block_.has_root() && !is_answer) block_.set_root_input(describe(input, level_->map().game()));
  block_.add(input);
  if (block_.size() > (is_answer ? overfull_block : full_block)) flush();
}

RecordingHeader ChunkRecorder::header(const Level& level, std::uint32_t seed, const std::filesystem::path& file) const {
  RecordingHeader own = make_header(level, options_.origin, file);
  own.seed = seed;
  own.has_events = options_.events;
  own.notes = options_.notes;
  return own;
}

void ChunkRecorder::begin(Level& level) {
  const std::vector<RecordedEvent> loading = std::move(loading_.value());
  const LevelClock& clock = clock_of(level);
  const bool is_new = clock.frames == 0;
  resume(level, {clock.frames, clock.now, is_new ? 0 : loading.size()}, clock.now);
  for (const RecordedEvent& event : is_new ? loading : std::span<const RecordedEvent>()) {
    block_.add(event.view(), name_of(level, event.entity));
    if (block_.size() > full_block) flush();
  }
  add_checkpoint();
}

void ChunkRecorder::resume(Level& level, const RecordingPosition& position, Time saved) {
  loading_.reset();
  level_ = &level;
  block_ = FrameBlockWriter(position);
  level_frames_ = clock_of(level).frames;
  saved_at_ = saved;
  hashed_frame_ = position.frame;
}

void ChunkRecorder::end_frame() {
  if (!running()) throw std::logic_error("end_frame was called on a level that is not being recorded");
  const LevelClock& clock = clock_of(*level_);
  if (clock.frames == level_frames_) {
    paused_for_ += clock.frame_length;
    if (paused_for_ >= 1s) flush();
    return;
  }
  if (clock.frames != ++level_frames_) throw std::logic_error("end_frame must follow every frame of a recorded level");

  FrameRecord frame{clock.now, frame_checksum(*level_)};
  const std::optional<Checkpoint> saved = is_due_for_save() ? std::optional(checkpoint()) : std::nullopt;
  if (saved || is_due_for_hash()) {
    frame.hash = saved ? saved->hash() : level_->hash();
    hashed_frame_ = position().frame + 1;
  }
  const bool ends_a_second = clock.now / 1s != position().time / 1s;
  block_.add(frame);
  if (ends_a_second || block_.size() > full_block) flush();
  if (saved) add(*saved);
}

bool ChunkRecorder::is_due_for_save() const {
  const auto further_seconds = static_cast<int>(level_->entity_count() / entities_per_second_between_saves);
  return level_->now() - saved_at_ >= options_.save_interval.value_or(usual_save_interval + 1s * further_seconds);
}

bool ChunkRecorder::is_due_for_hash() const {
  const std::size_t weight = level_->entity_count() + entities_like_a_player * std::popcount(joined_clients(*level_));
  const int interval = options_.hash_interval.value_or(static_cast<int>(1 + weight / entities_hashed_per_frame));
  return position().frame + 1 - hashed_frame_ >= interval;
}

Checkpoint ChunkRecorder::checkpoint() const {
  Checkpoint checkpoint{.save = level_->save()};
  if (options_.events) checkpoint.causes = id_mapper_.pending_causes(*level_);
  return checkpoint;
}

void ChunkRecorder::add(const Checkpoint& checkpoint) {
  flush();
  saved_at_ = position().time;
  sink_(pack(checkpoint, position()));
}

void ChunkRecorder::flush() {
  paused_for_ = {};
  if (block_.size() > 0) sink_(block_.finish());
}

void ChunkRecorder::stop() {
  level_ = nullptr;
  loading_.reset();
}

}  // namespace gentity::replay
