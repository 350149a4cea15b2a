#include "cli/input_list.hpp"

#include <algorithm>

#include "cli/check_input.hpp"
#include "cli/console.hpp"
#include "engine/content/map_finder.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_folder_entries = 100'000;

struct NamedFile {
  std::string stem;  ///< The name of the map, in lower case.
  fs::path path;
};

struct FolderContents {
  std::vector<NamedFile> maps;
  std::vector<NamedFile> scripts;
  std::size_t entries_seen = 0;
};

bool names_a_folder(const MapArguments& input) {
  std::error_code error;
  if (!input.name || !fs::is_directory(*input.name, error) || is_pack_name(*input.name)) return false;
  if (input.name->find('/') != std::string::npos) return true;
  // A bare name that is both a map's and a folder's means the map.
  try {
    find_map(*input.name, input.options.data_folders, input.options.game.value_or(GameKind::arena));
    return false;
  } catch (const InputError&) {
    return true;
  }
}

void add_maps_of_pack(const fs::path& pack, FolderContents& contents) {
  SearchPath search_path;
  try {
    search_path.add(open_pack(pack));
  } catch (const InputError&) {
    // Loading it in its turn reports the damage.
    contents.maps.push_back({"", pack});
  }
  for (const std::string& name : map_names(search_path)) contents.maps.push_back({name, pack / name});
}

/// Leaves out hidden files, and links to folders, which could form a loop.
void scan_folder(const fs::path& folder, FolderContents& contents) {
  for (const fs::path& entry : folder_entries(folder)) {
    if (++contents.entries_seen > most_folder_entries) {
      refuse(folder.string(),
             fmt::format("the search has met over {} files; name a smaller folder", most_folder_entries));
    }
    const std::string name = lowercase(entry.filename().string());
    std::error_code error;
    if (name.starts_with('.')) continue;
    if (is_pack_name(entry)) {
      add_maps_of_pack(entry, contents);
    } else if (fs::is_directory(entry, error)) {
      if (!fs::is_symlink(entry, error)) scan_folder(entry, contents);
    } else if (fs::is_other(entry, error)) {
      continue;
    } else if (const std::optional<std::string> stem = map_name_of_file(name)) {
      contents.maps.push_back({*stem, entry});
    } else if (name != "-" && is_script_file(name)) {
      contents.scripts.push_back({name.substr(0, name.rfind(".script")), entry});
    }
  }
}

std::vector<MapArguments> inputs_in_folder(const std::string& folder, const MapOptions& options) {
  if (!options.script.empty()) refuse(folder, "is a folder, and --script goes with one map");
  FolderContents contents;
  scan_folder(folder, contents);
  SearchPath data;
  for (const fs::path& data_folder : options.data_folders) data.add_data_folder(data_folder);
  const std::vector<std::string> data_maps = map_names(data);

  std::vector<MapArguments> inputs;
  inputs.reserve(contents.maps.size() + contents.scripts.size());
  for (const NamedFile& map : contents.maps) inputs.push_back({map.path.string(), options});
  for (const NamedFile& script : contents.scripts) {
    const auto loads_it_anyway = [&](const NamedFile& map) {
      return map.stem == script.stem && map.path.parent_path() == script.path.parent_path();
    };
    if (std::ranges::any_of(contents.maps, loads_it_anyway)) continue;
    const auto namesake = std::ranges::find(contents.maps, script.stem, &NamedFile::stem);
    MapArguments& input = inputs.emplace_back(MapArguments{script.path.string(), options});
    if (namesake == contents.maps.end() && !std::ranges::binary_search(data_maps, script.stem)) continue;
    input.name = namesake != contents.maps.end() ? namesake->path.string() : script.stem;
    input.options.script = script.path;
  }
  if (inputs.empty()) refuse(folder, "holds no .bsp, .map or .script file, and no .pk3 with a map");
  return inputs;
}

}  // namespace

InputList::InputList(const MapArguments& first, std::span<const std::string> more) {
  if (more.size() == 1 && first.options.script.empty() && is_script_file(*first.name) != is_script_file(more[0])) {
    const bool is_script_first = is_script_file(*first.name);
    MapArguments pair{is_script_first ? more[0] : *first.name, first.options};
    if (!names_a_folder(pair)) {
      pair.options.script = is_script_first ? *first.name : more[0];
      entries_.push_back({pair});
      return;
    }
  }
  add(first);
  for (const std::string& name : more) add({name, first.options});
}

void InputList::add(const MapArguments& named) {
  if (!names_a_folder(named)) {
    entries_.push_back({named});
    return;
  }
  for (MapArguments& input : inputs_in_folder(*named.name, named.options)) entries_.push_back({std::move(input), true});
}

const MapArguments* InputList::single() const {
  return entries_.size() == 1 && !entries_[0].is_in_folder ? &entries_[0].input : nullptr;
}

bool InputList::for_each(const std::function<void(const MapArguments&)>& work) const {
  bool all_usable = true;
  for (const Entry& entry : entries_) {
    try {
      work(entry.input);
    } catch (const InputError& error) {
      if (!entry.is_in_folder) throw;
      print_to_stderr(fmt::format("error: {}\n", printable(error.what())));
      all_usable = false;
    }
  }
  return all_usable;
}

}  // namespace gentity::cli
