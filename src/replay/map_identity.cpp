#include "replay/map_identity.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "engine/content/report.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::replay {
namespace {

namespace fs = std::filesystem;

/// The changes with which `Map::edited` turns the old pairs into the new ones, in the same order.
std::vector<MapIdentity::KeyChange> key_changes(std::span<const KeyValue> old, std::span<const KeyValue> now) {
  std::map<std::string_view, int> surplus;
  for (const KeyValue& pair : old) ++surplus[pair.key];
  for (const KeyValue& pair : now) --surplus[pair.key];

  std::vector<MapIdentity::KeyChange> changes;
  std::set<std::string_view> removed;
  auto next = now.begin();
  for (const auto& [key, value] : old) {
    if (next != now.end() && next->key == key && surplus[key] == 0 && !removed.contains(key)) {
      if (next->value != value) changes.push_back({key, next->value});
      ++next;
    } else if (removed.insert(key).second) {
      changes.push_back({key, std::nullopt});
    }
  }
  for (; next != now.end(); ++next) changes.push_back({next->key, next->value});
  return changes;
}

std::vector<MapIdentity::Edit> edits_of(const MapData& map) {
  if (!map.edited_entities) return {};
  const std::vector<MapEntity>& old = map.content().entities;
  // An edited map has another hash even if no edit changed anything, so there is always one.
  std::vector<MapIdentity::Edit> edits{{.index = 0}};
  for (int index = 0; index < std::ssize(map.entities()); ++index) {
    const std::vector<KeyValue>& now = map.entities()[index].pairs;
    if (index >= std::ssize(old)) {
      edits.push_back({.keys = key_changes({}, now)});
    } else if (auto changes = key_changes(old[index].pairs, now); !changes.empty()) {
      edits.push_back({index, std::move(changes)});
    }
  }
  return edits;
}

/// The file's folder as an absolute path without links; the current folder for an empty path.
fs::path folder_of(const fs::path& file) {
  std::error_code error;
  return weakly_canonical(absolute(file.has_parent_path() ? file.parent_path() : ".", error), error);
}

/// Resolves links in the folder only, because the file's own name is the map's name.
fs::path absolute_path(const fs::path& path) { return (folder_of(path) / path.filename()).lexically_normal(); }

/// Where a recorded path may lead, most likely first. A recording that has moved is no longer where its `..` start
/// from, so the rest of such a path is also tried below each folder above the recording and above the current one.
std::vector<fs::path> candidate_paths(const fs::path& path, const fs::path& file) {
  std::vector<fs::path> places{file.parent_path() / path, path};
  fs::path rest;
  for (const fs::path& part : path) {
    if (part != ".." || !rest.empty()) rest /= part;
  }
  if (rest == path || rest.empty()) return places;
  for (fs::path folder : {folder_of(file), folder_of({})}) {
    for (bool above = true; above; folder = folder.parent_path()) {
      if (std::error_code error; exists(folder / rest, error)) places.push_back(folder / rest);
      above = folder.has_relative_path();
    }
  }
  return places;
}

void add_unique(std::vector<std::string>& texts, std::string text) {
  if (std::ranges::find(texts, text) == texts.end()) texts.push_back(std::move(text));
}

class MapLocator {
 public:
  MapLocator(const MapIdentity& identity, const MapSearchPaths& search, const fs::path& file)
      : identity_(identity), search_(search), file_(file), folder_(file.parent_path()) {}

  [[nodiscard]] LocatedMap run() {
    if (!search_.map && !identity_.source.empty()) {
      return with_recorded_edits(
          with_recorded_script(Map::from_source(identity_.source, identity_.source_name, identity_.game)),
          {.source = identity_.source});
    }
    for (const std::vector<fs::path>& folders : folder_choices()) {
      for (const std::string& argument : arguments()) {
        if (std::optional<Map> map = try_loading(argument, folders))
          return with_recorded_edits(*map, {argument, folders});
      }
    }
    if (!other_version_.empty()) {
      throw InputError(
          fmt::format("was made on another version of the map {} than {}; --map or --data finds the right one",
                      identity_.name, other_version_));
    }
    if (search_.map) throw InputError(fmt::format("was made on the map {}: {}", identity_.name, failure_));
    throw InputError(fmt::format("needs the map {}, which was not found; --map or --data says where it is",
                                 identity_.paths.empty() ? identity_.name : identity_.paths.back()));
  }

 private:
  [[nodiscard]] std::vector<std::string> arguments() const {
    if (search_.map) return {*search_.map};
    std::vector<std::string> found;
    for (const fs::path path : identity_.paths) {
      std::vector<fs::path> places = candidate_paths(path, file_);
      places.push_back(folder_ / path.filename());
      for (const fs::path& place : places) {
        // Reading a pipe or device that a file has named could wait for ever.
        if (std::error_code error; !is_other(place, error)) add_unique(found, place.string());
      }
    }
    if (identity_.name.find('/') == std::string::npos) add_unique(found, identity_.name);
    return found;
  }

  /// The lists of data folders to try, in order: the user's with the recorded ones that still exist, the user's alone,
  /// and the user's with the folder that holds the recording.
  [[nodiscard]] std::vector<std::vector<fs::path>> folder_choices() const {
    std::vector<fs::path> with_recorded = search_.data_folders;
    for (const fs::path path : identity_.data_folders) {
      for (const fs::path& place : candidate_paths(path, file_)) {
        if (std::error_code error; is_directory(place, error) || is_regular_file(place, error)) {
          with_recorded.push_back(place);
          break;
        }
      }
    }
    std::vector<std::vector<fs::path>> choices{with_recorded};
    if (with_recorded != search_.data_folders) choices.push_back(search_.data_folders);
    choices.push_back(search_.data_folders);
    choices.back().push_back(folder_.empty() ? "." : folder_);
    return choices;
  }

  /// The script decides which tag files are read, and those are part of the files' hash.
  [[nodiscard]] Map with_recorded_script(const Map& map) const {
    return map.with_script(identity_.script, identity_.script_name);
  }

  std::optional<Map> try_loading(const std::string& argument, const std::vector<fs::path>& folders) {
    try {
      Map map = with_recorded_script(Map::load(argument, {folders, identity_.game}));
      if (map.data().files_hash() == identity_.files_hash) return map;
      if (map.name() != identity_.name) {
        failure_ = fmt::format("{} is another", argument);
      } else if (other_version_.empty()) {
        other_version_ = map.data().content().entity_file;
      }
    } catch (const InputError& error) {
      if (failure_.empty()) failure_ = error.what();
    }
    return std::nullopt;
  }

  [[nodiscard]] LocatedMap with_recorded_edits(const Map& files, MapOrigin origin) const {
    std::vector<EntityEdit> edits;
    for (const auto& [index, keys] : identity_.edits) {
      EntityEdit& edit = edits.emplace_back(EntityEdit{index});
      for (const auto& [key, value] : keys) edit.keys.emplace_back(key, value);
    }
    const Map map = files.with_edition(identity_.edition).edited(edits);
    if (map.data().hash != identity_.hash) {
      throw InputError(fmt::format("was made on another version of the map {}", identity_.name));
    }
    return {map, std::move(origin)};
  }

  const MapIdentity& identity_;
  const MapSearchPaths& search_;
  fs::path file_;
  fs::path folder_;
  std::string other_version_;
  std::string failure_;
};

}  // namespace

void MapIdentity::KeyChange::declare(Fields& fields) {
  fields.state("key", key);
  fields.state("value", value);
}

void MapIdentity::Edit::declare(Fields& fields) {
  fields.state("index", index);
  fields.state("keys", keys);
}

void MapIdentity::declare(Fields& fields) {
  fields.state("name", name);
  fields.state("game", game);
  fields.state("edition", edition);
  fields.state("files_hash", files_hash);
  fields.state("hash", hash);
  fields.state("paths", paths);
  fields.state("data_folders", data_folders);
  fields.state("source_name", source_name);
  fields.state("source", source);
  fields.state("script_name", script_name);
  fields.state("script", script);
  fields.state("edits", edits);
}

MapIdentity identify(const Map& map, const MapOrigin& origin, const fs::path& file) {
  const MapData& data = map.data();
  MapIdentity identity{.name = map.name(),
                       .game = map.game(),
                       .edition = map.edition(),
                       .files_hash = data.files_hash(),
                       .hash = data.hash,
                       .source = origin.source,
                       .script_name = data.script->file().name,
                       .script = data.script->file().bytes,
                       .edits = edits_of(data)};
  // The built-in level's source is embedded too, because a later version may change it.
  if (!origin.argument && origin.source.empty() && demo_map(map.game()).data().files_hash() == identity.files_hash) {
    identity.source = demo_source();
  }
  if (!identity.source.empty()) identity.source_name = data.content().entity_file;
  if (origin.argument) {
    const fs::path path = *origin.argument;
    if (std::error_code error; path.has_parent_path() || is_regular_file(path, error)) {
      identity.paths.push_back(absolute_path(path).generic_string());
    }
    if (path.is_relative()) add_unique(identity.paths, path.generic_string());
  }
  for (const fs::path& folder : origin.data_folders)
    identity.data_folders.push_back(absolute_path(folder).generic_string());
  return file.empty() ? identity : relative_to(std::move(identity), {}, file);
}

MapIdentity relative_to(MapIdentity identity, const fs::path& old_file, const fs::path& new_file) {
  for (std::vector<std::string>* list : {&identity.paths, &identity.data_folders}) {
    for (const fs::path path : std::exchange(*list, {})) {
      const fs::path place = old_file.parent_path() / path;
      std::error_code error;
      const bool is_place = path.is_absolute() || (!old_file.empty() && exists(place, error));
      // With slashes, which every system reads. Only a path on another of Windows' drives stays absolute.
      add_unique(*list,
                 (is_place ? absolute_path(place).lexically_proximate(folder_of(new_file)) : path).generic_string());
    }
  }
  for (std::string* name : {&identity.script_name, &identity.source_name}) {
    if (fs::path(*name).has_root_path()) *name = fs::path(*name).filename().string();
  }
  return identity;
}

LocatedMap locate(const MapIdentity& identity, const MapSearchPaths& search, const fs::path& file) {
  constexpr std::size_t most_paths = 4;
  constexpr std::size_t most_folders = 256;
  try {
    if (identity.paths.size() > most_paths || identity.data_folders.size() > most_folders) {
      throw InputError("is damaged: it names too many places for its map");
    }
    return MapLocator(identity, search, file).run();
  } catch (const InputError& error) {
    refuse(file.empty() ? "the recording" : file.string(), error.what());
  }
}

}  // namespace gentity::replay
