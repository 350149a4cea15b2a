#pragma once

#include <filesystem>
#include <vector>

namespace gentity::inspector {

/// Notices that files have been saved, however an editor goes about it. A file need not exist yet.
class FileWatch {
 public:
  /// Adds a file as it is now, unless it is watched already. For a member of an archive, the archive is watched.
  void add(const std::filesystem::path& path);

  /// True once for each change, at the first call that finds all files as the call before it did. So a file that is
  /// still being written is left alone.
  bool poll();

 private:
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp stamp_of(const std::filesystem::path& path);

  std::vector<std::pair<std::filesystem::path, Stamp>> files_;
  bool changed_ = false;
};

}  // namespace gentity::inspector
