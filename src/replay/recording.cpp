#include "replay/recording.hpp"

#include "engine/content/report.hpp"
#include "platform/file.hpp"
#include "replay/checkpoint.hpp"
#include "replay/chunk_file.hpp"
#include "replay/frame_block.hpp"

namespace gentity::replay {
namespace {

/// The limit is far beyond any game, and low enough that arithmetic on a position cannot overflow.
bool is_plausible(const RecordingPosition& position) {
  constexpr std::int64_t farthest = std::int64_t{1} << 61;
  return position.frame >= 0 && position.frame < farthest && position.time >= 0ms && position.time.count() < farthest &&
         position.events < static_cast<std::uint64_t>(farthest);
}

}  // namespace

Recording Recording::open(const std::filesystem::path& path) {
  Recording recording({});
  recording.path_ = path;
  recording.has_header_ = false;
  recording.cut_off_ = true;
  try {
    recording.file_ = std::make_shared<const ChunkFileReader>(path);
    const bool whole = recording.file_->scan(
        [&](Chunk chunk, std::uint64_t offset) { recording.index_chunk(std::move(chunk), offset); });
    if (!whole && !recording.cut_off_) throw InputError("is damaged: something follows its end");
    if (recording.cut_off_ && recording.file_->kind() == FileKind::saved_level) throw InputError("is cut short");
    if (recording.first_checkpoint() == recording.chunk_count())
      throw InputError("is cut short before its first frame");
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
  return recording;
}

bool Recording::recognises(const std::filesystem::path& path) { return kind_of_file(path).has_value(); }

void Recording::index_chunk(Chunk chunk, std::uint64_t offset) {
  if (!cut_off_) throw InputError("is damaged: something follows its end");
  if (has_header_ == (chunk.kind == ChunkKind::header)) throw_malformed();
  if (chunk.kind == ChunkKind::header) {
    header_ = read_header(unpack(chunk.packed, chunk.size));
    has_header_ = true;
  } else if (chunk.kind == ChunkKind::end) {
    final_hash_ = read_final_hash(unpack(chunk.packed, chunk.size));
    cut_off_ = false;
  } else if (chunk.kind == ChunkKind::checkpoint || chunk.kind == ChunkKind::block) {
    add({.chunk = {chunk.kind, chunk.end, chunk.size},
         .offset = offset,
         .packed_size = static_cast<std::uint32_t>(chunk.packed.size())});
  }
}

void Recording::append(Chunk chunk) {
  add({.chunk = std::move(chunk)});
  memory_ += sizeof(ChunkEntry) + entries_.back().chunk.packed.size();
}

void Recording::add(ChunkEntry entry) {
  const RecordingPosition& end = entry.chunk.end;
  const bool is_block = entry.chunk.kind == ChunkKind::block;
  // Only the events of the map's loading come before the first checkpoint.
  const RecordingPosition start =
      !entries_.empty() ? last() : RecordingPosition{end.frame, end.time, is_block ? 0 : end.events};
  const bool follows = end.frame >= start.frame && end.time >= start.time && end.events >= start.events;
  if (!is_plausible(end) || !(is_block ? follows : end == start)) throw_malformed();
  entry.start = start;
  entries_.push_back(std::move(entry));
}

void Recording::drop_from(std::size_t index) {
  for (; entries_.size() > index; entries_.pop_back()) {
    if (entries_.back().offset == 0) memory_ -= sizeof(ChunkEntry) + entries_.back().chunk.packed.size();
  }
}

void Recording::trim(std::size_t most_bytes) {
  const auto is_checkpoint = [](const ChunkEntry& entry) { return entry.chunk.kind == ChunkKind::checkpoint; };
  while (memory_ > most_bytes) {
    const auto second = std::find_if(entries_.begin() + static_cast<std::ptrdiff_t>(first_checkpoint()) + 1,
                                     entries_.end(), is_checkpoint);
    if (second == entries_.end() || std::none_of(second + 1, entries_.end(), is_checkpoint)) return;
    for (auto entry = entries_.begin(); entry != second; ++entry) {
      if (entry->offset == 0) memory_ -= sizeof(ChunkEntry) + entry->chunk.packed.size();
    }
    entries_.erase(entries_.begin(), second);
  }
}

void Recording::set_end(std::optional<std::uint64_t> final_hash) {
  final_hash_ = final_hash;
  cut_off_ = false;
}

void Recording::refuse(std::string_view cause) const {
  const std::string name = path_ == "-" ? "standard input" : path_.empty() ? "the recording" : path_.string();
  if (cause.starts_with(name + ':')) throw InputError(std::string(cause));
  gentity::refuse(name, cause);
}

std::size_t Recording::first_checkpoint() const {
  std::size_t index = 0;
  while (index < entries_.size() && kind_at(index) != ChunkKind::checkpoint) ++index;
  return index;
}

RecordingPosition Recording::first() const {
  return entries_.empty() ? RecordingPosition{} : start_of(first_checkpoint());
}

RecordingPosition Recording::last() const { return entries_.empty() ? RecordingPosition{} : entries_.back().chunk.end; }

std::vector<RecordingPosition> Recording::saves() const {
  std::vector<RecordingPosition> positions;
  for (const ChunkEntry& entry : entries_) {
    if (entry.chunk.kind == ChunkKind::checkpoint) positions.push_back(entry.start);
  }
  return positions;
}

std::size_t Recording::checkpoint_before(std::int64_t frame) const {
  const auto after =
      std::ranges::upper_bound(entries_, frame, {}, [](const ChunkEntry& entry) { return entry.start.frame; });
  for (std::size_t index = after - entries_.begin(); index-- > 0;) {
    if (kind_at(index) == ChunkKind::checkpoint) return index;
  }
  return first_checkpoint();
}

std::int64_t Recording::frame_at(Time time) const {
  if (time <= first().time) return first().frame;
  const auto entry =
      std::ranges::lower_bound(entries_, time, {}, [](const ChunkEntry& one) { return one.chunk.end.time; });
  if (entry == entries_.end()) return last().frame;
  std::int64_t frame = entry->start.frame;
  for (const FrameBlock::Step& step : block_at(entry - entries_.begin()).steps) {
    const auto* end = std::get_if<FrameRecord>(&step);
    if (end == nullptr) continue;
    ++frame;
    if (end->time >= time) break;
  }
  return frame;
}

std::string Recording::packed(const ChunkEntry& entry) const {
  return entry.offset != 0 ? file_->read(entry.offset, entry.packed_size) : entry.chunk.packed;
}

template <class Decode>
auto Recording::decoded(std::size_t index, const Decode& decode) const {
  const ChunkEntry& entry = entries_.at(index);
  try {
    return decode(unpack(packed(entry), entry.chunk.size), entry.start, entry.chunk.end);
  } catch (const InputError& error) {
    refuse(error.what());
  }
}

Checkpoint Recording::checkpoint_at(std::size_t index) const {
  return decoded(index, [](std::string_view bytes, const auto&... /*positions*/) { return read_checkpoint(bytes); });
}

FrameBlock Recording::block_at(std::size_t index) const { return decoded(index, read_steps); }

std::vector<RecordedEvent> Recording::events_at(std::size_t index) const {
  if (start_of(index).events == entries_.at(index).chunk.end.events) return {};
  std::vector<RecordedEvent> events = decoded(index, read_events);
  if (index < first_checkpoint()) {
    for (RecordedEvent& event : events) event.frame = start_of(index).frame;
  }
  return events;
}

std::size_t Recording::chunk_with_event(std::uint64_t id) const {
  return std::ranges::lower_bound(entries_, id, {}, [](const ChunkEntry& entry) { return entry.chunk.end.events; }) -
         entries_.begin();
}

std::vector<RecordedEvent> Recording::events_around(std::uint64_t id) const {
  const std::size_t index = chunk_with_event(id);
  if (index == entries_.size() || id <= start_of(index).events) return {};
  return events_at(index);
}

std::optional<RecordedEvent> Recording::event(std::uint64_t id) const {
  const std::vector<RecordedEvent> events = events_around(id);
  if (events.empty()) return std::nullopt;
  return events.at(id - events.front().id);
}

void Recording::for_each_event(const EventVisitor& visit, std::int64_t first_frame, std::int64_t last_frame) const {
  const auto reach = [](const ChunkEntry& entry) { return entry.chunk.end.frame + 1; };
  std::size_t index = std::ranges::lower_bound(entries_, first_frame, {}, reach) - entries_.begin();
  for (; index < entries_.size() && start_of(index).frame <= last_frame; ++index) {
    for (const RecordedEvent& event : events_at(index)) {
      if (event.frame > last_frame || (event.frame >= first_frame && !visit(event))) return;
    }
  }
}

void Recording::for_each_event_back_from(std::uint64_t id, const EventVisitor& visit) const {
  for (std::size_t index = std::min(chunk_with_event(id) + 1, entries_.size()); index-- > 0;) {
    const std::vector<RecordedEvent> events = events_at(index);
    for (std::size_t left = events.size(); left-- > 0;) {
      if (events[left].id <= id && !visit(events[left])) return;
    }
  }
}

void Recording::write(const std::function<void(std::string_view)>& take,
                      const std::filesystem::path& destination) const {
  RecordingHeader header = header_;
  header.map = relative_to(header_.map, path_, destination);
  ChunkFileWriter writer(FileKind::recording, take);
  writer.write(pack(std::move(header), first()));
  for (const ChunkEntry& entry : entries_)
    writer.write({entry.chunk.kind, entry.chunk.end, entry.chunk.size, packed(entry)});
  writer.write(pack_end(final_hash_, last()));
}

void Recording::write(const std::filesystem::path& path) const {
  OutputFile file(path);
  write([&](std::string_view bytes) { file.write(bytes); }, path);
  file.commit();
}

}  // namespace gentity::replay
