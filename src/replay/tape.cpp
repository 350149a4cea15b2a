#include "replay/tape.hpp"

#include "replay/input_words.hpp"

namespace gentity::replay {
namespace {

/// In bytes. A block ends early at the first input or frame past the one, and at the first event past the other.
constexpr std::size_t full_block = std::size_t{1} << 20;
constexpr std::size_t overfull_block = std::size_t{4} << 20;

// Saves and hashes visit everything. These spread them out, so that their share of a frame hardly grows with the level.
constexpr Time usual_save_interval = 5s;
constexpr std::size_t entities_per_second_between_saves = 10'000;
constexpr std::size_t entities_hashed_per_frame = 200;
constexpr std::size_t entities_like_a_player = 8;

}  // namespace

LogEvent Tape::hear(const LogEvent& event) {
  const LogEvent own = numbers_.renumbered(event);
  if (!options_.events) return own;
  if (running()) {
    block_.add(own, name_of(*level_, own.entity));
    if (block_.size() > overfull_block) flush();
  } else if (loading_) {
    loading_->push_back(recorded(own, {}));
  }
  return own;
}

void Tape::hear(const Input& input) {
  // A paused level ignores commands, and a pause may last for hours.
  if (!running() || (level_->paused() && std::holds_alternative<input::Move>(input))) return;
  if (block_.has_root()) block_.credit(describe(input, level_->map().game()));
  block_.add(input);
  if (block_.size() > full_block) flush();
}

Heading Tape::heading(const Level& level, std::uint32_t seed, const std::filesystem::path& file) const {
  Heading own = heading_of(level, options_.origin, file);
  own.seed = seed;
  own.has_events = options_.events;
  own.notes = options_.notes;
  return own;
}

void Tape::begin(Level& level) {
  const std::vector<RecordedEvent> loading = std::move(loading_.value());
  const Clock& clock = clock_of(level);
  const bool is_new = clock.frames == 0;
  resume(level, {clock.frames, clock.now, is_new ? 0 : loading.size()}, clock.now);
  for (const RecordedEvent& event : is_new ? loading : std::span<const RecordedEvent>()) {
    block_.add(event.view(), name_of(level, event.entity));
    if (block_.size() > full_block) flush();
  }
  add_checkpoint();
}

void Tape::resume(Level& level, const Position& position, Time saved) {
  loading_.reset();
  level_ = &level;
  block_ = BlockWriter(position);
  level_frames_ = clock_of(level).frames;
  saved_at_ = saved;
  hashed_frame_ = position.frame;
}

void Tape::end_frame() {
  if (!running()) throw std::logic_error("end_frame was called on a level that is not being recorded");
  const Clock& clock = clock_of(*level_);
  if (clock.frames == level_frames_) {
    paused_for_ += clock.frame_length;
    if (paused_for_ >= 1s) flush();
    return;
  }
  if (clock.frames != ++level_frames_) throw std::logic_error("end_frame must follow every frame of a recorded level");

  FrameEnd frame{clock.now, pulse_of(*level_)};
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

bool Tape::is_due_for_save() const {
  const auto further_seconds = static_cast<int>(level_->entity_count() / entities_per_second_between_saves);
  return level_->now() - saved_at_ >= options_.save_interval.value_or(usual_save_interval + 1s * further_seconds);
}

bool Tape::is_due_for_hash() const {
  const std::size_t weight = level_->entity_count() + entities_like_a_player * std::popcount(level_->state().joined);
  const int interval = options_.hash_interval.value_or(static_cast<int>(1 + weight / entities_hashed_per_frame));
  return position().frame + 1 - hashed_frame_ >= interval;
}

Checkpoint Tape::checkpoint() const {
  Checkpoint checkpoint{.save = level_->save()};
  if (options_.events) checkpoint.causes = numbers_.open_causes(*level_);
  return checkpoint;
}

void Tape::add(const Checkpoint& checkpoint) {
  flush();
  saved_at_ = position().time;
  sink_(pack(checkpoint, position()));
}

void Tape::flush() {
  paused_for_ = {};
  if (block_.size() > 0) sink_(block_.finish());
}

void Tape::stop() {
  level_ = nullptr;
  loading_.reset();
}

}  // namespace gentity::replay
