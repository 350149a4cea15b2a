#include "tools/inspector/file_watcher.hpp"

#include <algorithm>
#include <utility>

#include "platform/file.hpp"

namespace gentity::inspector {

namespace fs = std::filesystem;

FileWatcher::Stamp FileWatcher::stamp_of(const fs::path& path) {
  // Both give one fixed value for a file that is not there.
  std::error_code error;
  return {write_stamp(path), fs::file_size(path, error)};
}

void FileWatcher::add(const fs::path& path) {
  std::error_code error;
  fs::path file = path;
  for (fs::path outer = path; outer.has_relative_path(); outer = outer.parent_path()) {
    if (fs::is_regular_file(outer, error)) file = outer;
  }
  if (std::ranges::none_of(files_, [&](const auto& known) { return known.first == file; })) {
    files_.emplace_back(file, stamp_of(file));
  }
}

bool FileWatcher::poll() {
  bool settled = true;
  for (auto& [path, stamp] : files_) {
    const Stamp now = stamp_of(path);
    if (std::exchange(stamp, now) != now) settled = false;
  }
  return std::exchange(changed_, !settled) && settled;
}

}  // namespace gentity::inspector
