// Folders and archives, searched in the games' order. What is added first wins.
#pragma once

#include <set>

#include "content/limits.hpp"
#include "content/store.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

class SearchPath {
 public:
  void add(std::unique_ptr<Store> store);
  /// Loose files and the pk3 archives beside them. Adding a directory again does nothing.
  void add_game_directory(const std::filesystem::path& directory);
  /// A game directory, a folder that holds some or holds maps, or one archive. Throws `InputError`.
  void add_data_folder(const std::filesystem::path& folder);
  void add_installed_openarena();

  /// The store whose copy of a `game_path` wins, or null. The games disagree on whether loose files come first.
  [[nodiscard]] const Store* find(const std::string& name, GameKind game) const;
  /// The winning copy. Throws `InputError`.
  [[nodiscard]] std::optional<GameFile> read(std::string_view name, GameKind game,
                                             std::size_t most_bytes = limits::file_bytes) const;
  /// Strongest first.
  [[nodiscard]] std::vector<const Store*> stores(GameKind game) const;
  /// The names of the files in `folder` that end in `extension`, without either.
  [[nodiscard]] std::set<std::string> stems(const std::string& folder, std::string_view extension) const;

  /// Archives that could not be opened. The games skip them too.
  [[nodiscard]] const std::vector<Diagnostic>& skipped() const { return skipped_; }

 private:
  struct Directory {
    std::unique_ptr<Store> loose;
    std::vector<std::unique_ptr<Store>> packs;  ///< Strongest first.
  };
  std::vector<Directory> directories_;
  std::set<std::filesystem::path> seen_;
  std::vector<Diagnostic> skipped_;
};

/// Whether a path ends in `.pk3` or `.pk3dir`.
bool is_pack_name(const std::filesystem::path& path);

/// An archive, or a directory that stands for one. Throws `InputError`.
std::unique_ptr<Store> open_pack(const std::filesystem::path& path);

}  // namespace gentity
