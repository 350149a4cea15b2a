// Whole files in and out. A name ending in ".gz" is compressed, and "-" is standard input or output.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "platform/draft_file.hpp"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's own

namespace gentity {

namespace limits {
inline constexpr std::size_t file_bytes = std::size_t{512} << 20;  ///< After decompression.
}

/// Throws `InputError`.
[[noreturn]] void refuse_as_too_large(std::string_view file, std::size_t most_bytes);

/// Throws `InputError`, also when the file unpacks to more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = limits::file_bytes);

/// At most the first `count` bytes of a regular file, unpacked. Throws `InputError`.
std::string read_start(const std::filesystem::path& path, std::size_t count);

/// A number that changes when the file is written; 0 for a missing file.
std::int64_t write_stamp(const std::filesystem::path& path);

/// A file that appears whole, on `commit`, or not at all. Throws `InputError`.
/// A device or pipe cannot be replaced, so it gets the bytes as they come.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);

  void write(std::string_view bytes);
  void commit();

 private:
  struct EndCompression {
    void operator()(z_stream_s* stream) const;
  };

  void flush(bool is_last);

  DraftFile file_;
  std::string buffer_;
  std::unique_ptr<z_stream_s, EndCompression> compression_;  ///< Null for a plain file.
};

}  // namespace gentity
