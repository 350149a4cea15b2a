// The files that a player of a released map has: its archive and the stock game, but nothing else of the mapper's.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "engine/content/store.hpp"

namespace gentity::check {

/// Whether an archive is named as the games name their own, such as `pak0.pk3` or `mp_bin.pk3`.
bool is_stock_archive(const std::filesystem::path& archive);

/// Paths may be given in any letter case, and with backslashes.
class PlayerFiles {
 public:
  /// Where a data folder has `pak0.pk3`, the stock game is the archives that `is_stock_archive` accepts. Otherwise it
  /// is whatever is neither another map's archive nor a folder that holds `map`. Throws `InputError`.
  PlayerFiles(const std::filesystem::path& archive, std::span<const std::filesystem::path> data_folders,
              const std::string& map);

  [[nodiscard]] bool has_stock_archives() const { return has_stock_archives_; }
  [[nodiscard]] bool contains(std::string_view path) const { return store_with(game_path(path)) != nullptr; }
  /// Reads a file that `contains` accepts. Throws `InputError`.
  [[nodiscard]] GameFile read(std::string_view path, std::size_t most_bytes) const;
  /// The paths of the files directly in `folder` that have this ending, the archive's first.
  [[nodiscard]] std::vector<std::string> list(const std::string& folder, std::string_view ending) const;
  /// The data folder or archive that has a file although players do not; empty if there is none.
  [[nodiscard]] std::string private_source_of(std::string_view path) const;

  /// The archive's file name.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The archive's files by `game_path`, each with the names that it is stored under. The game takes the last.
  [[nodiscard]] const std::map<std::string, std::vector<std::string>>& members() const { return members_; }
  /// The name under which the archive stores a file; empty if it has none.
  [[nodiscard]] std::string stored_name(std::string_view path) const;

 private:
  struct Source {
    std::filesystem::path path;
    std::unique_ptr<FileStore> store;
    bool is_archive = false;
  };

  static std::vector<Source> open_sources(std::span<const std::filesystem::path> data_folders);
  [[nodiscard]] const FileStore* store_with(const std::string& path) const;

  std::string name_;
  std::map<std::string, std::vector<std::string>> members_;
  std::vector<Source> shared_;  ///< The archive, and then the stock game from its highest priority down.
  std::vector<Source> private_;
  std::vector<std::shared_ptr<void>> kept_open_;
  bool has_stock_archives_ = false;
};

}  // namespace gentity::check
