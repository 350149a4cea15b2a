#include "content/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "content/report.hpp"
#include "core/text.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

constexpr unsigned chunk_bytes = 1U << 16;

[[noreturn]] void refuse_with_errno(std::string_view name, std::string_view deed) {
  refuse(name, fmt::format("cannot be {}: {}", deed, std::generic_category().message(errno)));
}

/// Names for a descriptor that is already open. Whatever is behind one, it is not ours to replace.
bool names_a_descriptor(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

/// Follows symbolic links, even to a file that does not exist yet.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const bool standard = path == "-";
  const std::string name = standard ? "standard input" : path.string();
  std::string bytes;
  std::error_code error;
  if (!standard && fs::is_directory(path, error)) refuse(name, "is a directory, not a file");
  if (const std::uintmax_t size = fs::file_size(path, error); !standard && !error) {
    if (size > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.reserve(size);
  }

  // zlib passes through what is not compressed.
  const GzFile file(standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) refuse_with_errno(name, "read");
  std::string chunk(chunk_bytes, '\0');
  for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk_bytes)) > 0;) {
    if (bytes.size() + count > most_bytes) refuse_as_too_large(name, most_bytes);
    bytes.append(chunk, 0, count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) refuse_with_errno(name, "read");
  if (status == Z_BUF_ERROR) refuse(name, "is cut short: the compressed data ends early");
  if (status != Z_OK) refuse(name, "is damaged: the compressed data is not valid");
  return bytes;
}

struct OutputFile::Stream {
  std::string name;
  fs::path target;
  fs::path draft;  ///< Renamed to `target` on commit. Empty when writing to a device or pipe.
  GzFile file{nullptr, gzclose};

  ~Stream() {
    if (!draft.empty()) unlink(draft.c_str());
  }

  /// These two return a descriptor, or -1 with `errno` set.
  int open_draft(const fs::path& path) {
    constexpr mode_t everyone = 0666;
    target = behind_links(path);
    const fs::path beside = target.parent_path() / fmt::format(".gentity-{}-{:08x}", getpid(), std::random_device()());
    const int descriptor = ::open(beside.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone);
    if (descriptor >= 0) draft = beside;
    return descriptor;
  }

  int open(const fs::path& path) {
    if (path == "-") return std::fflush(stdout) == 0 ? dup(STDOUT_FILENO) : -1;
    struct stat old{};
    if (stat(path.c_str(), &old) != 0) return errno == ENOENT && !path.empty() ? open_draft(path) : -1;
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path.native())) {
      return ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    if (access(path.c_str(), W_OK) != 0) return -1;
    const int descriptor = open_draft(path);
    if (descriptor >= 0) fchmod(descriptor, old.st_mode & ACCESSPERMS);
    return descriptor;
  }
};

OutputFile::OutputFile(const fs::path& path) : stream_(std::make_unique<Stream>()) {
  stream_->name = path == "-" ? "standard output" : path.string();
  const int descriptor = stream_->open(path);
  if (descriptor < 0) refuse_with_errno(stream_->name, "written");
  // "T" asks zlib for no compression.
  stream_->file.reset(gzdopen(descriptor, equal_ignoring_case(path.extension().native(), ".gz") ? "wb" : "wbT"));
  if (!stream_->file) refuse_with_errno(stream_->name, "written");
  gzbuffer(stream_->file.get(), chunk_bytes);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), stream_->file.get()) != bytes.size()) {
    refuse_with_errno(stream_->name, "written");
  }
}

void OutputFile::commit() {
  if (gzclose(stream_->file.release()) != Z_OK) refuse_with_errno(stream_->name, "written");
  if (stream_->draft.empty()) return;
  if (std::rename(stream_->draft.c_str(), stream_->target.c_str()) != 0) refuse_with_errno(stream_->name, "written");
  stream_->draft.clear();
}

}  // namespace gentity
