#include "platform/growing_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "gentity/diagnostic.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

fs::path unused_name(const fs::path& path, std::string_view ending) {
  std::error_code error;
  fs::path name = fmt::format("{}.{}", path.string(), ending);
  for (int number = 2; exists(symlink_status(name, error)); ++number) {
    name = fmt::format("{}.{}{}", path.string(), ending, number);
  }
  return name;
}

bool is_locked(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  return locked;
}

fs::path require_no_directory(const fs::path& path) {
  if (std::error_code error; is_directory(path, error))
    throw InputError(path.string() + ": is a directory, not a file");
  return path;
}

}  // namespace

GrowingFile::GrowingFile(const fs::path& path) : file_(require_no_directory(path)) {
  if (file_.target().empty()) return;
  if (is_locked(file_.target())) throw InputError(path.string() + ": is being recorded by another gentity");
  flock(file_.descriptor(), LOCK_EX | LOCK_NB);
}

GrowingFile::~GrowingFile() {
  if (earlier_.empty()) return;
  std::error_code error;
  if (file_.is_published()) rename(file_.target(), unused_name(file_.target(), "partial"), error);
  rename(earlier_, file_.target(), error);
}

void GrowingFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.descriptor(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) file_.fail();
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void GrowingFile::publish() {
  if (std::error_code error; exists(file_.target(), error)) {
    const fs::path aside = unused_name(file_.target(), "earlier");
    if (std::rename(file_.target().c_str(), aside.c_str()) != 0) file_.fail();
    earlier_ = aside;
  }
  file_.publish();
}

void GrowingFile::finish() {
  if (!earlier_.empty()) {
    // The earlier file is removed only once all of the new one is on the disk.
    if (fdatasync(file_.descriptor()) != 0) file_.fail();
    unlink(std::exchange(earlier_, {}).c_str());
  }
  flock(file_.descriptor(), LOCK_UN);
}

void GrowingFile::discard() {
  std::error_code error;
  if (file_.is_published()) remove(file_.target(), error);
  if (!earlier_.empty()) rename(std::exchange(earlier_, {}), file_.target(), error);
}

}  // namespace gentity
