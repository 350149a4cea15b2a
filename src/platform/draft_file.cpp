#include "platform/draft_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "gentity/diagnostic.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

bool names_a_descriptor(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

DraftFile::DraftFile(const fs::path& path)
    : name_(path == "-" ? "standard output" : path.string()), descriptor_(open_output(path)) {
  if (descriptor_ < 0) fail();
}

DraftFile::~DraftFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
  close(descriptor_);
}

int DraftFile::open_output(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return std::fflush(stdout) == 0 ? dup(STDOUT_FILENO) : -1;
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) return errno == ENOENT && !path.empty() ? open_draft(path) : -1;
  if (!S_ISREG(old.st_mode) || names_a_descriptor(path.string())) {
    return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  }
  if (access(path.c_str(), W_OK) != 0) return -1;
  const int draft = open_draft(path);
  if (draft >= 0) fchmod(draft, old.st_mode & ACCESSPERMS);
  return draft;
}

int DraftFile::open_draft(const fs::path& path) {
  target_ = follow_links(path);
  draft_ = target_.parent_path() / fmt::format(".gentity-{}-{:08x}", getpid(), std::random_device()());
  return open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
}

void DraftFile::publish() {
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void DraftFile::fail() const {
  throw InputError(fmt::format("{}: cannot be written: {}", name_, std::generic_category().message(errno)));
}

}  // namespace gentity
