#include "tools/check/release/player_files.hpp"

#include <algorithm>

#include "engine/content/search_path.hpp"
#include "engine/core/text.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {

namespace fs = std::filesystem;

bool is_stock_archive(const fs::path& archive) {
  const std::string name = lowercase(archive.filename().string());
  return matches_glob("pak[0-9]*.pk3", name) || name == "mp_bin.pk3";
}

std::vector<PlayerFiles::Source> PlayerFiles::open_sources(std::span<const fs::path> data_folders) {
  std::vector<Source> sources;
  for (const fs::path& folder : data_folders) {
    if (is_pack_name(folder)) {
      sources.push_back({folder, open_pack(folder), true});
      continue;
    }
    for (const fs::path& directory : game_directories(folder)) {
      for (const fs::path& pack : packs_in(directory)) {
        try {
          sources.push_back({pack, open_pack(pack), true});
        } catch (const InputError&) {
          // The map's loader has reported it.
          continue;
        }
      }
      sources.push_back({directory, open_folder(directory)});
    }
  }
  return sources;
}

PlayerFiles::PlayerFiles(const fs::path& archive, std::span<const fs::path> data_folders, const std::string& map)
    : name_(archive.filename().string()) {
  shared_.push_back({archive, open_archive(archive), true});
  kept_open_.push_back(shared_.front().store->keep_open());
  for (const std::string& member : archive_member_names(archive)) {
    if (const std::string path = game_path(member); !path.ends_with('/')) members_[path].push_back(member);
  }

  std::vector<Source> sources = open_sources(data_folders);
  has_stock_archives_ = std::ranges::any_of(
      sources, [](const Source& source) { return equal_ignoring_case(source.path.filename().string(), "pak0.pk3"); });
  const auto is_stock = [&](const Source& source) {
    if (source.is_archive && is_stock_archive(source.path)) return true;
    if (has_stock_archives_) return false;
    return std::ranges::none_of(source.store->list("maps/"), [&](const std::string& file) {
      return source.is_archive ? file.ends_with(".bsp") : file == map + ".bsp" || file == map + ".map";
    });
  };
  for (Source& source : sources) {
    if (is_stock_archive(source.path)) kept_open_.push_back(source.store->keep_open());
    (is_stock(source) ? shared_ : private_).push_back(std::move(source));
  }
}

const FileStore* PlayerFiles::store_with(const std::string& path) const {
  const auto found = std::ranges::find_if(shared_, [&](const Source& source) { return source.store->contains(path); });
  return found == shared_.end() ? nullptr : found->store.get();
}

GameFile PlayerFiles::read(std::string_view path, std::size_t most_bytes) const {
  const std::string wanted = game_path(path);
  const FileStore* const store = store_with(wanted);
  if (store == nullptr) throw InputError(printable(wanted + ": no such file"));
  return store->read(wanted, most_bytes);
}

std::vector<std::string> PlayerFiles::list(const std::string& folder, std::string_view ending) const {
  std::vector<std::string> paths;
  std::set<std::string> seen;
  for (const Source& source : shared_) {
    for (const std::string& file : source.store->list(folder)) {
      if (file.ends_with(ending) && seen.insert(file).second) paths.push_back(folder + file);
    }
  }
  return paths;
}

std::string PlayerFiles::private_source_of(std::string_view path) const {
  const std::string wanted = game_path(path);
  for (const Source& source : private_) {
    if (source.store->contains(wanted)) return source.is_archive ? source.path.filename().string() : "a data folder";
  }
  return {};
}

std::string PlayerFiles::stored_name(std::string_view path) const {
  const auto found = members_.find(game_path(path));
  return found == members_.end() ? std::string() : found->second.back();
}

}  // namespace gentity::check
