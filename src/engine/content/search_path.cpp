#include "engine/content/search_path.hpp"

#include <algorithm>
#include <array>

#include "engine/content/installed_games.hpp"
#include "engine/content/report.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

constexpr std::array game_directory_names{"baseoa", "baseq3", "etmain"};

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

/// The games sort pack names in upper case, which puts `_` after the letters.
std::pair<std::string, fs::path> sort_key(const fs::path& pack) {
  std::string key = pack.filename().string();
  for (char& c : key) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return {key, pack};
}

}  // namespace

bool is_pack_name(const fs::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == ".pk3" || extension == ".pk3dir";
}

std::vector<fs::path> packs_in(const fs::path& directory) {
  std::vector<fs::path> packs = folder_entries(directory);
  std::erase_if(
      packs, [](const fs::path& entry) { return !is_pack_name(entry) || is_mac_metadata(entry.filename().string()); });
  std::ranges::sort(packs, std::greater(), sort_key);
  return packs;
}

std::vector<fs::path> game_directories(const fs::path& folder) {
  std::vector<fs::path> directories{folder};
  const std::vector<fs::path> entries = folder_entries(folder);
  for (const char* const name : game_directory_names) {
    for (const fs::path& entry : entries) {
      if (equal_ignoring_case(entry.filename().string(), name)) directories.push_back(entry);
    }
  }
  return directories;
}

std::unique_ptr<FileStore> open_pack(const fs::path& path) {
  if (!is_folder(path)) return open_archive(path);
  if (!equal_ignoring_case(path.extension().string(), ".pk3dir")) {
    refuse(path.string(), "is a directory; an unpacked archive's name must end in .pk3dir");
  }
  return open_folder(path);
}

void SearchPath::add(std::unique_ptr<FileStore> store) { directories_.push_back({.loose = std::move(store)}); }

void SearchPath::add_game_directory(const fs::path& directory) {
  std::error_code error;
  const fs::path identity = fs::canonical(directory, error);
  if (error || !seen_.insert(identity).second) return;

  Directory& added = directories_.emplace_back(Directory{.loose = open_folder(directory)});
  for (const fs::path& pack : packs_in(directory)) {
    // Debian links one archive into several directories; only its first occurrence can ever be chosen.
    const fs::path real = fs::canonical(pack, error);
    if (!error && !seen_.insert(real).second) continue;
    try {
      added.packs.push_back(open_pack(pack));
    } catch (const InputError& fault) {
      skipped_.push_back({.rule = "unreadable-archive", .message = std::string("skipped ") + fault.what()});
    }
  }
}

void SearchPath::add_data_folder(const fs::path& folder) {
  if (std::error_code error; !fs::exists(folder, error)) refuse(folder.string(), "no such data folder");
  if (is_pack_name(folder)) return add(open_pack(folder));
  if (!is_folder(folder)) refuse(folder.string(), "is neither a folder nor a pk3 archive");

  for (const fs::path& directory : game_directories(folder)) add_game_directory(directory);
  add(open_folder(folder, "maps/"));
}

void SearchPath::add_installed_openarena() {
  for (const fs::path& directory : installed_game_directories(GameKind::arena)) add_game_directory(directory);
}

std::vector<const FileStore*> SearchPath::stores(GameKind game) const {
  std::vector<const FileStore*> result;
  for (const Directory& directory : directories_) {
    if (game == GameKind::arena) result.push_back(directory.loose.get());
    for (const auto& pack : directory.packs) result.push_back(pack.get());
    if (game == GameKind::et) result.push_back(directory.loose.get());
  }
  return result;
}

const FileStore* SearchPath::find(const std::string& name, GameKind game) const {
  for (const FileStore* store : stores(game)) {
    if (store->contains(name)) return store;
  }
  return nullptr;
}

std::optional<GameFile> SearchPath::read(std::string_view name, GameKind game, std::size_t most_bytes) const {
  const std::string wanted = game_path(name);
  const FileStore* const store = find(wanted, game);
  if (store == nullptr) return {};
  return store->read(wanted, most_bytes);
}

std::set<std::string> SearchPath::stems(const std::string& folder, std::string_view extension) const {
  std::set<std::string> result;
  for (const FileStore* store : stores(GameKind::arena)) {
    for (const std::string& name : store->list(folder)) {
      if (name.ends_with(extension)) result.insert(name.substr(0, name.size() - extension.size()));
    }
  }
  return result;
}

}  // namespace gentity
