// Chunks in a file: a preamble, and then each chunk after a header with its checksums.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "platform/seekable_file.hpp"
#include "replay/chunk.hpp"

namespace gentity::replay {

/// Raise it only for a change that an older reader would get wrong. A new field, input or kind of chunk needs none.
inline constexpr std::uint32_t file_format = 2;

enum class FileKind : char { recording = 'R', saved_level = 'S' };

/// Judges a file by its first bytes. Returns nothing for a foreign file, or one that cannot be read.
std::optional<FileKind> kind_of_file(const std::filesystem::path& path);

/// Each checksum is seeded with the one before, so that no chunk can go missing or change places unnoticed.
class ChunkFileWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// Writes the preamble.
  ChunkFileWriter(FileKind kind, Sink sink);
  void write(const Chunk& chunk);

 private:
  Sink sink_;
  std::uint64_t checksum_ = 0;
};

/// Keeps its file open. Every member may throw `InputError`, whose message lacks the file's name.
class ChunkFileReader {
 public:
  explicit ChunkFileReader(const std::filesystem::path& path);

  [[nodiscard]] FileKind kind() const { return kind_; }

  /// Visits each complete chunk with the offset of its packed bytes. Returns whether the last one ends where the file
  /// does.
  bool scan(const std::function<void(Chunk chunk, std::uint64_t offset)>& visit) const;
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;

 private:
  void check_preamble();
  [[nodiscard]] bool only_zeros_from(std::uint64_t offset) const;

  std::unique_ptr<SeekableFile> file_;
  std::string whole_;  ///< The contents of a pipe or a gzip file, which cannot be read by offset.
  std::uint64_t size_ = 0;
  FileKind kind_ = FileKind::recording;
};

}  // namespace gentity::replay
