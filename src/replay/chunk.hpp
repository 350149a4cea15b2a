// The unit that recordings are made of, in a file and in memory. docs/recordings.md has the layout.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gentity/time.hpp"

namespace gentity::replay {

/// A reader skips a chunk of a kind that it does not know.
enum class ChunkKind : std::uint32_t { header = 1, checkpoint = 2, block = 3, end = 4 };

/// A point in a recording, as the level's frame, time and count of events.
struct RecordingPosition {
  std::int64_t frame = 0;  ///< Frames that the level has run since it was opened.
  Time time{};
  std::uint64_t events = 0;  ///< The latest event's id.

  friend bool operator==(const RecordingPosition&, const RecordingPosition&) = default;
};

struct Chunk {
  ChunkKind kind = ChunkKind::block;
  RecordingPosition end;   ///< A chunk begins where the one before it ends.
  std::uint32_t size = 0;  ///< Unpacked, in bytes.
  std::string packed;
};

/// Throws `InputError` if there are more bytes than a chunk of this kind may have.
Chunk pack(ChunkKind kind, const RecordingPosition& end, std::string_view bytes);

/// Whether `pack` could have made a chunk of these sizes. This bounds what a small file can make a reader allocate.
bool is_within_limits(ChunkKind kind, std::size_t size, std::size_t packed_size);

/// Throws `InputError` unless the result has exactly this size.
std::string unpack(std::string_view packed, std::size_t size);

}  // namespace gentity::replay
