// Keeps two programs from using one file at the same time.
#pragma once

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

}  // namespace gentity
