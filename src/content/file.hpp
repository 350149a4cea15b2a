// Whole files in and out. A name ending in ".gz" is compressed, and "-" is standard input or output.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "content/limits.hpp"

namespace gentity {

/// Throws `InputError`, also when the file unpacks to more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = limits::file_bytes);

/// A file that appears whole, on `commit`, or not at all. Throws `InputError`.
/// A device or pipe cannot be replaced, so it gets the bytes as they come.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  struct Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace gentity
