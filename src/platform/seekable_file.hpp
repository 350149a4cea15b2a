// A file that is read in pieces.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace gentity {

/// Keeps its file open, even if that is renamed. Throws `InputError`, whose message lacks the file's name.
class SeekableFile {
 public:
  explicit SeekableFile(const std::filesystem::path& path);
  ~SeekableFile();
  SeekableFile(const SeekableFile&) = delete;
  SeekableFile& operator=(const SeekableFile&) = delete;

  /// Exactly `count` bytes. Any thread may call it.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;

 private:
  int descriptor_;
};

}  // namespace gentity
