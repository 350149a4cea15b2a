// From what a user typed to a map's file and the search path for its side files.
#pragma once

#include "engine/content/search_path.hpp"

namespace gentity {

enum class MapFormat : std::uint8_t { compiled, source };

struct FoundMap {
  std::string name;  ///< "oa_dm1", in lower case.
  MapFormat form = MapFormat::compiled;
  GameFile file;
  std::string searched_as;  ///< "maps/oa_dm1.bsp"; empty if the user named the file itself.
  SearchPath search_path;   ///< Has the installed OpenArena only if the map was not found without it.
};

/// `order` says which game's order of loose files and archives to follow. Throws `InputError`.
FoundMap find_map(std::string_view map, const std::vector<std::filesystem::path>& data_folders, GameKind order);

/// The archive that a path names or leads into, as `a.pk3/oa_dm1` does.
std::optional<std::filesystem::path> pack_of(const std::filesystem::path& typed);

/// The map's name if the file's name ends as a map's does, such as "oa_dm1" for "OA_DM1.bsp".
std::optional<std::string> map_name_of_file(std::string_view file_name);

/// The names of the maps on the search path, sorted.
std::vector<std::string> map_names(const SearchPath& search_path);

}  // namespace gentity
