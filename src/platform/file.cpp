#include "platform/file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

constexpr unsigned chunk_bytes = 1U << 16;

[[noreturn]] void refuse_file(std::string_view name, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", name, cause));
}

[[noreturn]] void refuse_as_unreadable(std::string_view name) {
  refuse_file(name, "cannot be read: " + os::error_text(errno));
}

/// zlib closes the descriptor with the stream. It passes through what is not compressed.
GzFile open_stream(int descriptor, const char* mode) {
  return {descriptor >= 0 ? gzdopen(descriptor, mode) : nullptr, gzclose};
}

[[noreturn]] void fail_to_write(const DraftFile& file) {
  os::clarify_write_error();
  file.fail();
}

bool is_gzip_name(const fs::path& path) {
  const fs::path ending = path.extension();
  return ending == ".gz" || ending == ".GZ" || ending == ".Gz" || ending == ".gZ";
}

}  // namespace

void refuse_as_too_large(std::string_view file, std::size_t most_bytes) {
  refuse_file(file, fmt::format("is too large: the limit is {} bytes, unpacked", most_bytes));
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const bool standard = path == "-";
  const std::string name = standard ? "standard input" : path.string();
  std::string bytes;
  std::error_code error;
  if (!standard && fs::is_directory(path, error)) refuse_file(name, "is a directory, not a file");
  if (const std::uintmax_t size = fs::file_size(path, error); !standard && !error) {
    if (size > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.reserve(size);
  }

  const GzFile file = open_stream(standard ? os::duplicate(os::standard_input) : os::open_to_read(path), "rb");
  if (!file) refuse_as_unreadable(name);
  std::string chunk(chunk_bytes, '\0');
  for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk_bytes)) > 0;) {
    if (bytes.size() + count > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.append(chunk, 0, count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) refuse_as_unreadable(name);
  if (status == Z_BUF_ERROR) refuse_file(name, "is cut short: the compressed data ends early");
  if (status != Z_OK) refuse_file(name, "is damaged: the compressed data is not valid");
  return bytes;
}

std::string read_start(const fs::path& path, std::size_t count) {
  const GzFile file = open_stream(os::open_to_read(path), "rb");
  if (!file) refuse_as_unreadable(path.string());
  std::string bytes(count, '\0');
  bytes.resize(gzfread(bytes.data(), 1, count, file.get()));
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (bytes.empty() && status != Z_OK) refuse_file(path.string(), "is damaged: the compressed data is not valid");
  return bytes;
}

std::int64_t write_stamp(const fs::path& path) { return os::write_stamp(path); }

OutputFile::OutputFile(const fs::path& path) : file_(path), stream_(nullptr, gzclose) {
  // "T" asks zlib for no compression.
  stream_ = open_stream(os::duplicate(file_.descriptor()), is_gzip_name(path) ? "wb" : "wbT");
  if (!stream_) file_.fail();
  gzbuffer(stream_.get(), chunk_bytes);
}

void OutputFile::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail_to_write(file_);
}

void OutputFile::commit() {
  if (gzclose(stream_.release()) != Z_OK) fail_to_write(file_);
  file_.publish();
}

}  // namespace gentity
