#include "platform/file_lock.hpp"

#include <fmt/core.h>

#include <cerrno>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"

namespace gentity {

FileLock::FileLock(const std::filesystem::path& path) : descriptor_(os::open_or_create(path)) {
  if (descriptor_ >= 0 && os::try_lock(descriptor_, os::LockKind::exclusive)) return;
  const int error = errno;
  os::close_descriptor(descriptor_);
  if (error == EWOULDBLOCK) throw InputError(path.string() + ": is in use by another program");
  throw InputError(fmt::format("{}: cannot be written: {}", path.string(), os::error_text(error)));
}

FileLock::~FileLock() { os::close_descriptor(descriptor_); }

FolderLock::FolderLock(const std::filesystem::path& folder) : lock_(os::lock_folder(folder.empty() ? "." : folder)) {}

FolderLock::~FolderLock() { os::unlock_folder(lock_); }

}  // namespace gentity
