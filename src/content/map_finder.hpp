// From what a user typed to a map's file and the search path for its side files.
#pragma once

#include "content/search_path.hpp"

namespace gentity {

enum class MapForm : std::uint8_t { compiled, source };

struct FoundMap {
  std::string name;  ///< "oa_dm1", in lower case.
  MapForm form = MapForm::compiled;
  GameFile file;
  std::string searched_as;  ///< "maps/oa_dm1.bsp"; empty if the user named the file itself.
  SearchPath search_path;   ///< Has the installed OpenArena only if the map was not found without it.
};

/// `order` says which game's order of loose files and archives to follow. Throws `InputError`.
FoundMap find_map(std::string_view map, const std::vector<std::filesystem::path>& data_folders, GameKind order);

/// Sorted.
std::vector<std::string> map_names(const SearchPath& search_path);

}  // namespace gentity
