#include "engine/content/map_finder.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

namespace fs = std::filesystem;

struct MapExtension {
  std::string_view text;
  MapFormat form;
};

constexpr std::array extensions{MapExtension{".bsp", MapFormat::compiled}, MapExtension{".bsp.gz", MapFormat::compiled},
                                MapExtension{".map", MapFormat::source}, MapExtension{".map.gz", MapFormat::source}};

/// Where a map may be on a search path, best first.
struct MapLocation {
  const char* folder;
  const char* extension;
  MapFormat form;
};

constexpr std::array places{MapLocation{"maps/", ".bsp", MapFormat::compiled},
                            MapLocation{"maps/", ".map", MapFormat::source},
                            MapLocation{"sources/maps/", ".map", MapFormat::source}};

struct MapName {
  std::string stem;
  std::optional<MapFormat> form;  ///< The format that the name's extension asks for, if any.
};

MapName parse_name(std::string_view typed) {
  std::string stem = game_path(typed);
  for (const MapLocation& place : places) {
    if (stem.starts_with(place.folder)) stem.erase(0, std::string_view(place.folder).size());
  }
  for (const MapExtension& extension : extensions) {
    if (stem.ends_with(extension.text)) return {stem.substr(0, stem.size() - extension.text.size()), extension.form};
  }
  return {stem};
}

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

/// Fills in `found` from its own search path, if the map is there.
bool look_up(const MapName& name, GameKind order, FoundMap& found) {
  for (const MapLocation& place : places) {
    if (name.form && name.form != place.form) continue;
    found.searched_as = place.folder + name.stem + place.extension;
    if (auto file = found.search_path.read(found.searched_as, order)) {
      found.name = name.stem.substr(name.stem.rfind('/') + 1);
      found.form = place.form;
      found.file = std::move(*file);
      return true;
    }
  }
  return false;
}

void add_data_folders(SearchPath& search_path, const std::vector<fs::path>& data_folders) {
  for (const fs::path& folder : data_folders) search_path.add_data_folder(folder);
}

FoundMap open_loose(const fs::path& path, const MapName& name) {
  FoundMap found{.name = name.stem, .form = *name.form, .file = {path.string(), read_file(path)}};
  found.search_path.add(open_folder(path.parent_path(), "maps/"));

  std::error_code error;
  fs::path folder = fs::absolute(path, error).lexically_normal().parent_path();
  if (!equal_ignoring_case(folder.filename().string(), "maps")) {
    found.search_path.add(open_folder(path.parent_path()));
    return found;
  }
  folder = folder.parent_path();
  if (equal_ignoring_case(folder.filename().string(), "sources")) folder = folder.parent_path();
  found.search_path.add_game_directory(folder);
  if (is_pack_name(folder)) found.search_path.add_game_directory(folder.parent_path());
  return found;
}

std::string only_map(const fs::path& pack, const SearchPath& contents) {
  constexpr std::size_t most_listed = 60;
  std::set<std::string> names;
  for (const MapLocation& place : places) {
    if (names.empty()) names = contents.stems(place.folder, place.extension);
  }
  if (names.empty()) refuse(pack.string(), "holds no map: there is no maps/NAME.bsp or maps/NAME.map in it");
  if (names.size() == 1) return *names.begin();
  if (std::string namesake = lowercase(pack.stem().string()); names.contains(namesake)) return namesake;
  refuse(pack.string(), fmt::format("holds {} maps: {}; choose one as in {}/{}", names.size(),
                                    listed({names.begin(), names.end()}, most_listed), pack.string(), *names.begin()));
}

/// `member` is what followed the archive's name, if anything.
FoundMap open_packed(const fs::path& pack, const std::string& member, GameKind order) {
  FoundMap found;
  found.search_path.add(open_pack(pack));
  const MapName name = member.empty() ? MapName{only_map(pack, found.search_path)} : parse_name(member);
  if (!look_up(name, order, found)) {
    refuse(pack.string(),
           fmt::format("holds no map {}{}", in_quotes(member), did_you_mean(name.stem, map_names(found.search_path))));
  }
  return found;
}

/// The map, if `typed` is the path of a file or leads into an archive.
std::optional<FoundMap> open_path(const fs::path& typed, GameKind order) {
  const MapName name = parse_name(typed.filename().string());
  if (name.form && is_there(typed)) return open_loose(typed, name);
  const std::optional<fs::path> pack = pack_of(typed);
  if (!pack) return {};
  const std::string rest = typed.string().substr(pack->string().size());
  return open_packed(*pack, rest.substr(std::min(rest.find_first_not_of('/'), rest.size())), order);
}

std::string why_no_file(const fs::path& typed) {
  std::vector<std::string> neighbours;
  for (const fs::path& entry : folder_entries(typed.parent_path())) {
    if (is_pack_name(entry) || parse_name(entry.filename().string()).form)
      neighbours.push_back(entry.filename().string());
  }
  return "no such file" + did_you_mean(typed.filename().string(), neighbours);
}

std::string why_no_map(const fs::path& typed, const MapName& name, const SearchPath& search_path) {
  if (std::error_code error; fs::is_directory(typed, error)) {
    return "is a directory; give a map's name, and the directory as a data folder";
  }
  if (is_there(typed)) return "is not a map: the name of a map file ends in .bsp, .map or .pk3";
  if (is_pack_name(typed) || name.stem.find('/') != std::string::npos) return why_no_file(typed);

  const std::vector<std::string> names = map_names(search_path);
  std::string cause = name.form ? "no such file, and no such " : "no such ";
  cause += name.form == MapFormat::source ? "map source" : "map";
  cause += names.empty() ? "; no data folder holds a map, and OpenArena is not installed"
                         : " in the data folders or an installed game";
  if (!search_path.skipped().empty()) cause += fmt::format(" ({})", search_path.skipped().front().message);
  return cause + did_you_mean(name.stem, names);
}

}  // namespace

std::optional<fs::path> pack_of(const fs::path& typed) {
  for (fs::path pack = typed; pack.has_relative_path(); pack = pack.parent_path()) {
    if (is_pack_name(pack) && is_there(pack)) return pack;
  }
  return {};
}

FoundMap find_map(std::string_view map, const std::vector<fs::path>& data_folders, GameKind order) {
  if (map.empty()) throw InputError("the map's name is empty");
  if (std::optional<FoundMap> found = open_path(map, order)) {
    add_data_folders(found->search_path, data_folders);
    return std::move(*found);
  }

  const MapName name = parse_name(map);
  FoundMap found;
  add_data_folders(found.search_path, data_folders);
  if (look_up(name, order, found)) return found;
  found.search_path.add_installed_openarena();
  if (look_up(name, order, found)) return found;
  refuse(map, why_no_map(map, name, found.search_path));
}

std::optional<std::string> map_name_of_file(std::string_view file_name) {
  MapName name = parse_name(file_name);
  return name.form ? std::optional(std::move(name.stem)) : std::nullopt;
}

std::vector<std::string> map_names(const SearchPath& search_path) {
  std::set<std::string> names;
  for (const MapLocation& place : places) names.merge(search_path.stems(place.folder, place.extension));
  return {names.begin(), names.end()};
}

}  // namespace gentity
