// How a recording names its map, and how the map is found again.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gentity/fields.hpp"
#include "gentity/map.hpp"

namespace gentity::replay {

/// What a `Map` does not remember: where it came from. The built-in level needs none of this.
struct MapOrigin {
  std::optional<std::string> argument;  ///< As it was given to `Map::load`.
  std::vector<std::filesystem::path> data_folders;
  std::string source;  ///< The text given to `Map::from_source`, which then travels in the recording.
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
  std::uint64_t files_hash = 0;  ///< Before the edits and the script...
  std::uint64_t hash = 0;        ///< ...and with them.
  /// Where to look. A relative path is tried from the recording's folder, and from the current one.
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

/// Where a user says that the map is now: `--map` and `--data`.
struct MapSearch {
  std::optional<std::string> map;
  std::vector<std::filesystem::path> data_folders;
};

struct LocatedMap {
  Map map;  ///< With the recorded edits and script.
  MapOrigin origin;
};

/// Throws `InputError`, naming `file`, if the map is nowhere or is another version.
LocatedMap locate(const MapIdentity& identity, const MapSearch& search, const std::filesystem::path& file);

}  // namespace gentity::replay
