// Folders and archives, searched in the games' order. What is added first wins.
#pragma once

#include <set>

#include "engine/content/limits.hpp"
#include "engine/content/store.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

class SearchPath {
 public:
  void add(std::unique_ptr<FileStore> store);
  /// Adds a directory's loose files and the pk3 archives beside them. Adding a directory again does nothing.
  void add_game_directory(const std::filesystem::path& directory);
  /// Adds a game directory, a folder of game directories or of maps, or one archive. Throws `InputError`.
  void add_data_folder(const std::filesystem::path& folder);
  void add_installed_openarena();

  /// The store whose copy of a `game_path` wins, or null. The games disagree on whether loose files come first.
  [[nodiscard]] const FileStore* find(const std::string& name, GameKind game) const;
  /// Reads the copy that `find` chooses; nothing if there is none. Throws `InputError`.
  [[nodiscard]] std::optional<GameFile> read(std::string_view name, GameKind game,
                                             std::size_t most_bytes = limits::file_bytes) const;
  /// All stores, highest priority first.
  [[nodiscard]] std::vector<const FileStore*> stores(GameKind game) const;
  /// The names of the files in `folder` that end in `extension`, without either.
  [[nodiscard]] std::set<std::string> stems(const std::string& folder, std::string_view extension) const;

  /// Archives that could not be opened. The games skip them too.
  [[nodiscard]] const std::vector<Diagnostic>& skipped() const { return skipped_; }

 private:
  struct Directory {
    std::unique_ptr<FileStore> loose;
    std::vector<std::unique_ptr<FileStore>> packs;  ///< Highest priority first.
  };
  std::vector<Directory> directories_;
  std::set<std::filesystem::path> seen_;
  std::vector<Diagnostic> skipped_;
};

/// Whether a path ends in `.pk3` or `.pk3dir`.
bool is_pack_name(const std::filesystem::path& path);

/// The archives in a game directory, highest priority first.
std::vector<std::filesystem::path> packs_in(const std::filesystem::path& directory);

/// A data folder, and then the game directories in it, such as `etmain`.
std::vector<std::filesystem::path> game_directories(const std::filesystem::path& folder);

/// Opens an archive, or a directory that stands for one. Throws `InputError`.
std::unique_ptr<FileStore> open_pack(const std::filesystem::path& path);

}  // namespace gentity
