#include "platform/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "gentity/diagnostic.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

constexpr unsigned chunk_bytes = 1U << 16;

[[noreturn]] void refuse_file(std::string_view name, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", name, cause));
}

[[noreturn]] void refuse_as_unreadable(std::string_view name) {
  refuse_file(name, "cannot be read: " + std::generic_category().message(errno));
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

  // zlib passes through what is not compressed.
  const GzFile file(standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"), gzclose);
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
  const GzFile file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) refuse_as_unreadable(path.string());
  std::string bytes(count, '\0');
  bytes.resize(gzfread(bytes.data(), 1, count, file.get()));
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (bytes.empty() && status != Z_OK) refuse_file(path.string(), "is damaged: the compressed data is not valid");
  return bytes;
}

OutputFile::OutputFile(const fs::path& path) : file_(path), stream_(nullptr, gzclose) {
  // "T" asks zlib for no compression. zlib closes the descriptor that it is given, so it gets a duplicate.
  const char* mode = strcasecmp(path.extension().c_str(), ".gz") == 0 ? "wb" : "wbT";
  const int duplicate = fcntl(file_.descriptor(), F_DUPFD_CLOEXEC, 0);
  if (duplicate >= 0) stream_.reset(gzdopen(duplicate, mode));
  if (!stream_) file_.fail();
  gzbuffer(stream_.get(), chunk_bytes);
}

void OutputFile::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) file_.fail();
}

void OutputFile::commit() {
  if (gzclose(stream_.release()) != Z_OK) file_.fail();
  file_.publish();
}

}  // namespace gentity
