#include "replay/chunk.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include "replay/bytes.hpp"

namespace gentity::replay {
namespace {

/// The fastest of zstd's usual levels, since a server packs between two frames.
constexpr int compression_level = 1;
/// No chunk unpacks to more than this many times its packed size, plus `allowance` bytes.
constexpr std::size_t most_growth = 256;
constexpr std::size_t allowance = std::size_t{64} << 10;

std::size_t most_bytes(ChunkKind kind) {
  if (kind == ChunkKind::checkpoint) return std::size_t{2} << 30;
  return std::size_t{kind == ChunkKind::header ? 256U : 64U} << 20;
}

/// Appends a skippable zstd frame, so that data that packs very well stays within `most_growth`.
void pad(std::string& packed, std::size_t count) {
  put_plain(packed, std::uint32_t{ZSTD_MAGIC_SKIPPABLE_START});
  put_plain(packed, static_cast<std::uint32_t>(count));
  packed.append(count, '\0');
}

}  // namespace

bool is_within_limits(ChunkKind kind, std::size_t size, std::size_t packed_size) {
  return size <= most_bytes(kind) && size <= packed_size * most_growth + allowance &&
         packed_size <= ZSTD_compressBound(size);
}

Chunk pack(ChunkKind kind, const RecordingPosition& end, std::string_view bytes) {
  if (bytes.size() > most_bytes(kind)) {
    throw InputError(fmt::format("the level is too large to record: one part of it takes {} MiB, and the limit is {}",
                                 bytes.size() >> 20, most_bytes(kind) >> 20));
  }
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto buffer = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress(buffer.get(), room, bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();

  Chunk chunk{kind, end, static_cast<std::uint32_t>(bytes.size()), std::string(buffer.get(), size)};
  if (!is_within_limits(kind, bytes.size(), size)) pad(chunk.packed, bytes.size() / most_growth - size);
  return chunk;
}

std::string unpack(std::string_view packed, std::size_t size) {
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
    throw InputError("is damaged: a part of it does not unpack");
  }
  return bytes;
}

}  // namespace gentity::replay
