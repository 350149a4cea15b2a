// How a recording names its map, and how the map is found again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gentity/fields.hpp"
#include "gentity/map.hpp"

namespace gentity::replay {

/// Where a `Map` was loaded from, which the map itself does not keep. The built-in level needs none of this.
struct MapOrigin {
  std::optional<std::string> argument;  ///< As it was given to `Map::load`.
  std::vector<std::filesystem::path> data_folders;
  std::string source;  ///< The text given to `Map::from_source`, which the recording then embeds.
};

struct MapIdentity {
  struct KeyChange {
    std::string key;
    std::optional<std::string> value;

    void declare(Fields& fields);
  };
  struct Edit {
    std::optional<int> index;
    std::vector<KeyChange> keys;

    void declare(Fields& fields);
  };

  std::string name;
  GameKind game = GameKind::arena;
  Edition edition = Edition::v2_60;  ///< The default is that of recordings from before there was a choice.
  std::uint64_t files_hash = 0;      ///< `MapData::files_hash`.
  std::uint64_t hash = 0;            ///< `MapData::hash`, which also covers the edits and the script.
  /// Where to look for the map, relative to the recording's folder or else to the current one. The paths are absolute
  /// only in memory, and in files of simulation version 1.
  std::vector<std::string> paths;
  std::vector<std::string> data_folders;
  std::string source_name;
  std::string source;  ///< Empty for a map that was read from files.
  std::string script_name;
  std::string script;
  std::vector<Edit> edits;

  void declare(Fields& fields);
};

/// `file` is the recording or save that will hold the result; empty if there is none yet.
MapIdentity identify(const Map& map, const MapOrigin& origin, const std::filesystem::path& file);

/// The identity for `new_file`, with no absolute path in it. Either file may be empty, for the current folder.
MapIdentity relative_to(MapIdentity identity, const std::filesystem::path& old_file,
                        const std::filesystem::path& new_file);

/// Where a user says that the map is now: `--map` and `--data`.
struct MapSearchPaths {
  std::optional<std::string> map;
  std::vector<std::filesystem::path> data_folders;
};

struct LocatedMap {
  Map map;  ///< With the recorded edits and script.
  MapOrigin origin;
};

/// Throws `InputError`, naming `file`, if the map is not found or is another version.
LocatedMap locate(const MapIdentity& identity, const MapSearchPaths& search, const std::filesystem::path& file);

}  // namespace gentity::replay
