// A place that holds game files: a folder or a pk3 archive.
#pragma once

#include <cstdint>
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

/// An archive as it was when it was opened.
struct ArchiveFacts {
  std::filesystem::path path;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written;
  std::vector<std::uint32_t> crcs;  ///< Of the members that are not empty, in the order of its directory.
};

/// A name as the games compare it: in lower case, with `\` and `:` read as `/`.
std::string game_path(std::string_view name);

/// The `game_path` of a name, without its file extension.
std::string game_path_stem(std::string_view name);

/// Every name that a store takes or gives is a `game_path`.
class FileStore {
 public:
  virtual ~FileStore() = default;

  [[nodiscard]] virtual bool contains(const std::string& name) const = 0;
  /// Reads a file that the store contains. Throws `InputError`.
  [[nodiscard]] virtual GameFile read(const std::string& name, std::size_t most_bytes) const = 0;
  /// The names of the files directly in a folder such as "maps/", without that prefix. macOS's own are left out.
  [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) const = 0;
  /// An archive is closed between reads, as there can be more archives than file handles. While the result lives it
  /// stays open, which speeds up a run of reads. Throws `InputError`.
  [[nodiscard]] virtual std::shared_ptr<void> keep_open() const { return {}; }
  /// Null for a folder.
  [[nodiscard]] virtual std::shared_ptr<const ArchiveFacts> archive() const { return {}; }
};

/// Whether a file's name is that of the `._NAME` which macOS puts beside each file that it packs or copies.
inline bool is_mac_metadata(std::string_view file_name) { return file_name.starts_with("._"); }

/// Throws `InputError`.
std::unique_ptr<FileStore> open_archive(const std::filesystem::path& path);

/// The names of an archive's members as they are stored, in order. Throws `InputError`.
std::vector<std::string> archive_member_names(const std::filesystem::path& path);

/// The folder's files appear under `prefix`, which is empty or ends in a slash.
std::unique_ptr<FileStore> open_folder(const std::filesystem::path& path, std::string prefix = {});

/// The entries of a folder, sorted; empty if the folder cannot be read.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder);

}  // namespace gentity
