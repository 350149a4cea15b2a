#include "platform/growing_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"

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
  const int descriptor = os::open_to_read(path);
  if (descriptor < 0) return false;
  const bool locked = !os::try_lock(descriptor, os::LockKind::shared) && errno == EWOULDBLOCK;
  os::close_descriptor(descriptor);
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
  os::try_lock(file_.descriptor(), os::LockKind::exclusive);
}

GrowingFile::~GrowingFile() {
  if (earlier_.empty()) return;
  if (file_.is_published()) os::rename_file(file_.target(), unused_name(file_.target(), "partial"));
  os::rename_file(earlier_, file_.target());
}

void GrowingFile::write(std::string_view bytes) { file_.write(bytes); }

void GrowingFile::publish() {
  if (std::error_code error; exists(file_.target(), error)) {
    const fs::path aside = unused_name(file_.target(), "earlier");
    if (!os::rename_file(file_.target(), aside)) file_.fail();
    earlier_ = aside;
  }
  file_.publish();
}

void GrowingFile::finish() {
  if (!earlier_.empty()) {
    // The earlier file is removed only once all of the new one is on the disk.
    if (!os::flush_to_disk(file_.descriptor())) file_.fail();
    std::error_code ignored;
    remove(std::exchange(earlier_, {}), ignored);
  }
  os::unlock(file_.descriptor());
}

void GrowingFile::discard() {
  if (file_.is_published()) {
    // On Windows a removed file keeps its name for as long as it is open, so it is moved out of the way first.
    const fs::path aside = unused_name(file_.target(), "partial");
    std::error_code ignored;
    remove(os::rename_file(file_.target(), aside) ? aside : file_.target(), ignored);
  }
  if (!earlier_.empty()) os::rename_file(std::exchange(earlier_, {}), file_.target());
}

}  // namespace gentity
