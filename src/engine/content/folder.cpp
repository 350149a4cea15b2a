// Loose files. Names ignore letter case as they do on Windows, where most maps are made.
#include <algorithm>
#include <map>

#include "engine/content/store.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

class FolderStore final : public FileStore {
 public:
  FolderStore(fs::path root, std::string prefix) : root_(std::move(root)), prefix_(std::move(prefix)) {}

  [[nodiscard]] bool contains(const std::string& name) const override { return is_file(locate(name).value_or("")); }

  [[nodiscard]] GameFile read(const std::string& name, std::size_t most_bytes) const override {
    const fs::path path = locate(name).value_or(root_ / name);
    return {path.string(), read_file(path, most_bytes)};
  }

  [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
    const std::optional<fs::path> path = locate(folder);
    if (!path) return {};
    std::vector<std::string> names;
    for (const fs::path& entry : folder_entries(*path)) {
      const std::string name = entry.filename().string();
      if (is_file(entry) && !is_mac_metadata(name)) names.push_back(lowercase(name));
    }
    return names;
  }

 private:
  /// The entries of one directory by their names in lower case.
  using Listing = std::map<std::string, fs::path>;

  [[nodiscard]] std::optional<fs::path> child_named(const fs::path& folder, const std::string& name) const {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      // Lower case sorts last, so of names that differ only in case, the one that Linux servers find wins.
      for (const fs::path& entry : folder_entries(folder))
        listing->second[lowercase(entry.filename().string())] = entry;
    }
    const auto found = listing->second.find(name);
    if (found == listing->second.end()) return {};
    return found->second;
  }

  [[nodiscard]] std::optional<fs::path> locate(const std::string& name) const {
    if (!name.starts_with(prefix_)) return {};
    std::optional<fs::path> path = root_;
    for (const fs::path& step : fs::path(name.substr(prefix_.size())).relative_path()) {
      if (path && !step.empty()) path = child_named(*path, step.string());
    }
    return path;
  }

  fs::path root_;
  std::string prefix_;
  /// A source asks after hundreds of textures, so each directory is listed only once.
  mutable std::map<fs::path, Listing> listings_;
};

}  // namespace

std::unique_ptr<FileStore> open_folder(const fs::path& path, std::string prefix) {
  return std::make_unique<FolderStore>(path, std::move(prefix));
}

std::vector<fs::path> folder_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(folder / entry->path().filename());
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace gentity
