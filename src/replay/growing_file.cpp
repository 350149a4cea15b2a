#include "replay/growing_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <random>
#include <system_error>
#include <utility>

#include "content/report.hpp"

namespace gentity::replay {
namespace {

namespace fs = std::filesystem;

fs::path unused_name(const fs::path& path, std::string_view ending) {
  std::error_code error;
  fs::path name = fmt::format("{}.{}", path.native(), ending);
  for (int number = 2; exists(symlink_status(name, error)); ++number) {
    name = fmt::format("{}.{}{}", path.native(), ending, number);
  }
  return name;
}

bool is_being_written(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  return locked;
}

}  // namespace

GrowingFile::GrowingFile(const fs::path& path) : name_(path == "-" ? "standard output" : path.string()) {
  std::error_code error;
  if (is_directory(path, error)) refuse(name_, "is a directory, not a file");
  if (path == "-" || path == "/dev/stdout") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (is_other(path, error)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    target_ = weakly_canonical(absolute(path, error), error);
    if (error) refuse(name_, "cannot be written: " + error.message());
    open_draft();
  }
  if (descriptor_ < 0) fail();
}

void GrowingFile::open_draft() {
  constexpr mode_t everyone = 0666;
  std::error_code error;
  const fs::file_status earlier = status(target_, error);
  if (exists(earlier) && access(target_.c_str(), W_OK) != 0) fail();
  if (is_being_written(target_)) refuse(name_, "is being recorded by another gentity");
  own_ = target_.parent_path() / fmt::format(".gentity-{}-{:08x}", getpid(), std::random_device()());
  descriptor_ = open(own_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone);
  if (descriptor_ < 0) return;
  flock(descriptor_, LOCK_EX | LOCK_NB);
  if (exists(earlier)) permissions(own_, earlier.permissions(), error);
}

GrowingFile::~GrowingFile() {
  std::error_code error;
  if (!own_.empty() && own_ != target_) remove(own_, error);
  if (!earlier_.empty()) {
    if (own_ == target_) rename(own_, unused_name(target_, "partial"), error);
    rename(earlier_, target_, error);
  }
  close(descriptor_);
}

void GrowingFile::fail() const { refuse(name_, "cannot be written: " + std::generic_category().message(errno)); }

void GrowingFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void GrowingFile::publish() {
  if (own_.empty()) return;
  if (std::error_code error; exists(target_, error)) {
    const fs::path aside = unused_name(target_, "earlier");
    if (std::rename(target_.c_str(), aside.c_str()) != 0) fail();
    earlier_ = aside;
  }
  if (std::rename(own_.c_str(), target_.c_str()) != 0) fail();
  own_ = target_;
}

void GrowingFile::finish() {
  // The earlier file goes only once the disk has taken all of the new one.
  if (!earlier_.empty() && fdatasync(descriptor_) != 0) fail();
  if (!earlier_.empty()) unlink(std::exchange(earlier_, {}).c_str());
  own_.clear();
  flock(descriptor_, LOCK_UN);
}

void GrowingFile::discard() {
  std::error_code error;
  if (!own_.empty()) remove(std::exchange(own_, {}), error);
  if (!earlier_.empty()) rename(std::exchange(earlier_, {}), target_, error);
}

}  // namespace gentity::replay
