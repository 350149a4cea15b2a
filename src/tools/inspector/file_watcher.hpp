#pragma once

#include <filesystem>
#include <vector>

namespace gentity::inspector {

/// Notices that files have been saved, however an editor goes about it. A file need not exist yet.
class FileWatcher {
 public:
  /// Adds a file as it is now, unless it is watched already. For a member of an archive, the archive is watched.
  void add(const std::filesystem::path& path);

  /// Returns true once for each change, as soon as no file has changed between two calls. So a file that is still being
  /// written is not reported.
  bool poll();

 private:
  struct Stamp {
    std::int64_t written;
    std::uintmax_t size = 0;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp stamp_of(const std::filesystem::path& path);

  std::vector<std::pair<std::filesystem::path, Stamp>> files_;
  bool changed_ = false;
};

}  // namespace gentity::inspector
