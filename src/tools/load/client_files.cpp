#include "tools/load/client_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/report.hpp"
#include "engine/content/search_path.hpp"
#include "net/et/limits.hpp"
#include "net/q3/pak_checksum.hpp"
#include "platform/file.hpp"

namespace gentity::load {
namespace {

namespace fs = std::filesystem;

/// A name in the folder that nothing has yet, as the real clients choose one: with the checksum, if need be.
fs::path free_name(const fs::path& folder, const ListedPak& pak) {
  fs::path file = folder / (pak.name + ".pk3");
  for (int count = 1; fs::exists(fs::symlink_status(file)); ++count) {
    file = folder / fmt::format("{}.{:08x}{}.pk3", pak.name, static_cast<std::uint32_t>(pak.checksum),
                                count > 1 ? fmt::format("-{}", count) : "");
  }
  return file;
}

}  // namespace

ClientFiles::ClientFiles(GameKind game, std::vector<fs::path> data_folders, fs::path download_folder)
    : game_(game), data_folders_(std::move(data_folders)), download_folder_(std::move(download_folder)) {
  if (may_download()) {
    std::error_code error;
    fs::create_directories(download_folder_, error);
    if (error) refuse(download_folder_.string(), error.message());
    data_folders_.push_back(download_folder_);
  }
  for (const fs::path& folder : data_folders_) search_path_.add_data_folder(folder);
  if (game == GameKind::arena) search_path_.add_installed_openarena();
  for (const FileStore* store : search_path_.stores(game)) {
    if (store->archive() != nullptr) paks_.push_back({store, net::q3::pak_checksum(store->archive()->crcs)});
  }
}

const FileStore* ClientFiles::find(std::int32_t checksum) const {
  const auto found = std::ranges::find(paks_, checksum, &OwnedPak::checksum);
  return found != paks_.end() ? found->files : nullptr;
}

bool ClientFiles::has_retail_paks() const {
  return std::ranges::any_of(paks_, [](const OwnedPak& pak) {
    const fs::path& file = pak.files->archive()->path;
    return is_retail_pak((file.parent_path().filename() / file.stem()).generic_string());
  });
}

bool ClientFiles::contains(const std::string& name) const {
  return std::ranges::any_of(paks_, [&](const OwnedPak& pak) { return pak.files->contains(name); });
}

bool ClientFiles::store(const ListedPak& pak, std::string_view bytes) {
  const bool is_new = find(pak.checksum) == nullptr;
  const fs::path file = free_name(download_folder_, pak);
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  OutputFile output(file);
  output.write(bytes);
  output.commit();

  std::unique_ptr<FileStore> archive;
  try {
    archive = open_archive(file);
  } catch (const InputError&) {
    archive = nullptr;
  }
  const bool is_right = archive != nullptr && net::q3::pak_checksum(archive->archive()->crcs) == pak.checksum;
  if (is_right && is_new) {
    paks_.push_back({archive.get(), pak.checksum});
    search_path_.add(std::move(archive));
  } else {
    archive.reset();
    fs::remove(file, ignored);
  }
  return is_right;
}

const Map& ClientFiles::map(const std::string& name, std::span<const ListedPak> listed) {
  if (given_map_) return *given_map_;
  // A server's word is never taken for a path.
  if (!is_safe_pak_name("maps/" + name)) refuse(name, "is not the name of a map");
  const std::string file = game_path("maps/" + name + ".bsp");
  std::vector<fs::path> folders = data_folders_;
  for (const ListedPak& pak : listed) {
    const FileStore* owned = find(pak.checksum);
    if (owned == nullptr || !owned->contains(file)) continue;
    folders.insert(folders.begin(), owned->archive()->path);
    break;
  }
  const std::pair key(file, folders);
  auto found = maps_.find(key);
  if (found == maps_.end()) found = maps_.emplace(key, Map::load(name, {.data_folders = folders, .game = game_})).first;
  return found->second;
}

std::string pure_checksums(const ClientFiles* files, std::span<const ListedPak> listed, GameKind game,
                           std::int32_t checksum_feed) {
  const auto salted_holder_of = [&](const std::string& file) {
    for (const ListedPak& pak : listed) {
      const FileStore* owned = files != nullptr ? files->find(pak.checksum) : nullptr;
      if (owned == nullptr) continue;
      // ET: Legacy's code has another name on each platform, and is all in the mod's pak.
      if (game == GameKind::et ? game_path(pak.name).starts_with(std::string(net::et::mod_name) + '/')
                               : owned->contains(file)) {
        return net::q3::pak_checksum(owned->archive()->crcs, checksum_feed);
      }
    }
    return 0;
  };
  const std::int32_t code = salted_holder_of("vm/cgame.qvm");
  const std::int32_t menus = salted_holder_of("vm/ui.qvm");
  if (code == menus) return fmt::format("{0} {0} @ {0} {1}", code, checksum_feed ^ code ^ 1);
  return fmt::format("{0} {1} @ {0} {1} {2}", code, menus, checksum_feed ^ code ^ menus ^ 2);
}

}  // namespace gentity::load
