#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "gentity/diagnostic.hpp"

namespace gentity {

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  if (descriptor_ >= 0) close(descriptor_);
  if (error == EWOULDBLOCK) throw InputError(path.string() + ": is in use by another program");
  throw InputError(fmt::format("{}: cannot be written: {}", path.string(), std::generic_category().message(error)));
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace gentity
