// A pipe with a name in the file system, to which the user's other programs can write.
#pragma once

#include <filesystem>
#include <string>

namespace gentity {

class NamedPipe {
 public:
  /// Makes the pipe, for this user alone, or takes over one of theirs that is not in use. It replaces no other file.
  /// Throws `InputError`, as it always does on Windows.
  explicit NamedPipe(std::filesystem::path path);
  /// Removes the pipe, since a writer would wait for ever at one that nothing reads.
  ~NamedPipe();
  NamedPipe(const NamedPipe&) = delete;
  NamedPipe& operator=(const NamedPipe&) = delete;

  /// Up to 4 KiB of what has been written. It does not wait.
  [[nodiscard]] std::string read() const;

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace gentity
