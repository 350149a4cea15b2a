// A place that holds game files: a folder or a pk3 archive.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gentity {

struct GameFile {
  std::string name;  ///< For messages: "pak1-maps.pk3/maps/oa_dm1.bsp", or the path of a loose file.
  std::string bytes;
};

/// A name as the games compare it: in lower case, with `\` and `:` read as `/`.
std::string game_path(std::string_view name);

/// The same, without its file extension.
std::string game_path_stem(std::string_view name);

/// Every name that a store takes or gives is a `game_path`.
class Store {
 public:
  virtual ~Store() = default;

  [[nodiscard]] virtual bool contains(const std::string& name) const = 0;
  /// Of a name that it contains. Throws `InputError`.
  [[nodiscard]] virtual GameFile read(const std::string& name, std::size_t most_bytes) const = 0;
  /// The names of the files directly in a folder such as "maps/", without that prefix.
  [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) const = 0;
};

/// Throws `InputError`.
std::unique_ptr<Store> open_archive(const std::filesystem::path& path);

/// The folder's files appear under `prefix`, which is empty or ends in a slash.
std::unique_ptr<Store> open_folder(const std::filesystem::path& path, std::string prefix = {});

/// Sorted; empty if the folder cannot be read.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder);

}  // namespace gentity
