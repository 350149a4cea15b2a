// A recording that can be read in any order: a file, a history in memory, or a file that has been played on from.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "replay/chunk.hpp"
#include "replay/header.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::replay {

class ChunkFileReader;
struct FrameBlock;
struct Checkpoint;

/// Frames are numbered as the level counts them: frame N is the state just after its Nth frame, and frame 0 the level
/// as loaded. Frames that a pause has stopped do not count.
///
/// Every member that reads may throw `InputError`, which names the file. A copy is independent of its original.
class Recording {
 public:
  /// Opens a recording or a saved level, which is a recording of one moment, and checks every checksum. It keeps only
  /// an index in memory, and never changes the file.
  static Recording open(const std::filesystem::path& path);
  /// Whether the file begins as a recording or a saved level does.
  static bool recognises(const std::filesystem::path& path);

  /// An empty history in memory.
  explicit Recording(RecordingHeader header) : header_(std::move(header)) {}

  [[nodiscard]] const RecordingHeader& header() const { return header_; }
  /// Empty for a history in memory.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Whether the recording has this program's simulation version. If not, only its saves and events are reliable.
  [[nodiscard]] bool verifiable() const { return header_.simulation == simulation_version; }
  /// Whether the file lacks its end, because its writer was killed or is still running.
  [[nodiscard]] bool cut_off() const { return cut_off_; }
  [[nodiscard]] RecordingPosition first() const;
  [[nodiscard]] RecordingPosition last() const;
  /// Where the saves are. There is one at `first`.
  [[nodiscard]] std::vector<RecordingPosition> saves() const;
  /// The first frame at or after a level time, or else the last.
  [[nodiscard]] std::int64_t frame_at(Time time) const;
  /// The level's hash when the recording was finished.
  [[nodiscard]] std::optional<std::uint64_t> final_hash() const { return final_hash_; }
  /// The bytes of the chunks that are held in memory rather than in a file.
  [[nodiscard]] std::size_t memory() const { return memory_; }

  /// Returns nothing for an id before the first recorded event or after the last.
  [[nodiscard]] std::optional<RecordedEvent> event(std::uint64_t id) const;
  /// All events of the block that holds this id, in order; empty if none does. It costs the same as `event`.
  [[nodiscard]] std::vector<RecordedEvent> events_around(std::uint64_t id) const;
  /// Visits the events of these frames, both included, until `visit` returns false. The inputs after the last frame
  /// count as one more frame.
  using EventVisitor = std::function<bool(const RecordedEvent&)>;
  static constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();
  void for_each_event(const EventVisitor& visit, std::int64_t first_frame = 0, std::int64_t last_frame = no_end) const;
  /// The same from the event `id` back to the first.
  void for_each_event_back_from(std::uint64_t id, const EventVisitor& visit) const;

  /// Writes a file, whole or not at all. The second form yields the bytes of a file that will be put at `destination`.
  void write(const std::filesystem::path& path) const;
  void write(const std::function<void(std::string_view)>& take, const std::filesystem::path& destination = {}) const;

  // For `Playback`. Chunks are checkpoints and blocks, in order, by index.

  [[nodiscard]] std::size_t chunk_count() const { return entries_.size(); }
  [[nodiscard]] ChunkKind kind_at(std::size_t index) const { return entries_.at(index).chunk.kind; }
  [[nodiscard]] RecordingPosition start_of(std::size_t index) const { return entries_.at(index).start; }
  /// The latest checkpoint at or before a frame, or else the first.
  [[nodiscard]] std::size_t checkpoint_before(std::int64_t frame) const;
  [[nodiscard]] Checkpoint checkpoint_at(std::size_t index) const;
  [[nodiscard]] FrameBlock block_at(std::size_t index) const;
  [[nodiscard]] std::vector<RecordedEvent> events_at(std::size_t index) const;
  void append(Chunk chunk);
  void drop_from(std::size_t index);
  /// Drops the oldest chunks, up to one save at a time, while `memory` is above `most_bytes` and two saves are left.
  void trim(std::size_t most_bytes);
  /// Marks the recording as complete. It has no final hash while it is still being played.
  void set_end(std::optional<std::uint64_t> final_hash);
  /// Throws `InputError` with the file's name.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  struct ChunkEntry {
    RecordingPosition start;
    Chunk chunk;               ///< Its `packed` is empty if the bytes are in the file.
    std::uint64_t offset = 0;  ///< Of the packed bytes in the file; 0 for a chunk in memory.
    std::uint32_t packed_size = 0;
  };

  void index_chunk(Chunk chunk, std::uint64_t offset);
  void add(ChunkEntry entry);
  [[nodiscard]] std::size_t first_checkpoint() const;
  [[nodiscard]] std::size_t chunk_with_event(std::uint64_t id) const;
  [[nodiscard]] std::string packed(const ChunkEntry& entry) const;
  template <class Decode>
  auto decoded(std::size_t index, const Decode& decode) const;

  RecordingHeader header_;
  std::filesystem::path path_;
  std::shared_ptr<const ChunkFileReader> file_;
  std::deque<ChunkEntry> entries_;
  std::size_t memory_ = 0;
  std::optional<std::uint64_t> final_hash_;
  bool cut_off_ = false;
  bool has_header_ = true;
};

}  // namespace gentity::replay
