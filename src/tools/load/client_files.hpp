// The paks and maps that headless clients have, and the folder in which they keep what they download.
#pragma once

#include <map>
#include <span>

#include "engine/content/search_path.hpp"
#include "gentity/map.hpp"
#include "tools/load/listed_paks.hpp"

namespace gentity::load {

class ClientFiles {
 public:
  /// With an empty `download_folder`, clients download nothing. Throws `InputError` for a folder that cannot be used.
  ClientFiles(GameKind game, std::vector<std::filesystem::path> data_folders,
              std::filesystem::path download_folder = {});

  [[nodiscard]] bool may_download() const { return !download_folder_.empty(); }
  /// The pak with this checksum; null if the client lacks it.
  [[nodiscard]] const FileStore* find(std::int32_t checksum) const;
  [[nodiscard]] bool has_retail_paks() const;
  /// Whether any pak has a file of this `game_path`.
  [[nodiscard]] bool contains(const std::string& name) const;

  /// Returns false, and keeps nothing, if the bytes are not that pak. It never replaces a file. Throws `InputError`.
  bool store(const ListedPak& pak, std::string_view bytes);

  /// From the first of the `listed` paks that has it, or else from the folders. Throws `InputError`.
  const Map& map(const std::string& name, std::span<const ListedPak> listed);
  /// Stands for whatever map a server names, such as one that is only a `.map`.
  void use_map(Map map) { given_map_ = std::move(map); }

 private:
  struct OwnedPak {
    const FileStore* files = nullptr;  ///< In `search_path_`.
    std::int32_t checksum = 0;
  };

  GameKind game_;
  std::vector<std::filesystem::path> data_folders_;
  std::filesystem::path download_folder_;
  SearchPath search_path_;
  std::vector<OwnedPak> paks_;
  std::map<std::pair<std::string, std::vector<std::filesystem::path>>, Map>
      maps_;  ///< By name, and where it was sought.
  std::optional<Map> given_map_;
};

/// The arguments of `cp` after the server's id. A pak that is not among the `files`, which may be null, counts as 0.
std::string pure_checksums(const ClientFiles* files, std::span<const ListedPak> listed, GameKind game,
                           std::int32_t checksum_feed);

}  // namespace gentity::load
