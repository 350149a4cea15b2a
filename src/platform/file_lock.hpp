// Keeps two programs from using one file at the same time.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gentity {

/// An advisory lock, which ends with this object or with its process. It does not hinder programs that ask for none.
class FileLock {
 public:
  /// Creates the file, empty, if it is missing. Throws `InputError` if it cannot be written, or is locked already.
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

/// Waits until no other program holds the folder, so that a name can be chosen in it and its file created. Where the
/// file system has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::intptr_t lock_;
};

}  // namespace gentity
