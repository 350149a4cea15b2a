#include "replay/map_identity.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/demo.hpp"
#include "content/report.hpp"
#include "game/map_data.hpp"

namespace gentity::replay {
namespace {

namespace fs = std::filesystem;

/// Changes after which `Map::edited` has the new pairs in their order.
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

/// Relative for what lies in the file's own folder, and so is likely to travel with it.
std::string place_of(const fs::path& path, const fs::path& file) {
  std::error_code error;
  const fs::path whole = absolute(path, error).lexically_normal();
  if (file.empty()) return whole;
  const fs::path inside = whole.lexically_relative(absolute(file, error).lexically_normal().parent_path());
  return inside.empty() || *inside.begin() == ".." ? whole : inside;
}

void add_once(std::vector<std::string>& texts, std::string text) {
  if (std::ranges::find(texts, text) == texts.end()) texts.push_back(std::move(text));
}

/// A text under a path, for `Map::load`, which finds the tag files that a script names only if it reads that script.
class TextAsFile {
 public:
  explicit TextAsFile(std::string_view text) : descriptor_(memfd_create("script", MFD_CLOEXEC)) {
    if (write(descriptor_, text.data(), text.size()) != std::ssize(text)) {
      close(descriptor_);
      throw InputError("there is no room for a copy of its script");
    }
  }
  ~TextAsFile() { close(descriptor_); }
  TextAsFile(const TextAsFile&) = delete;
  TextAsFile& operator=(const TextAsFile&) = delete;

  [[nodiscard]] fs::path path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_;
};

class MapHunt {
 public:
  MapHunt(const MapIdentity& identity, const MapSearch& search, const fs::path& file)
      : identity_(identity), search_(search), folder_(file.parent_path()) {}

  [[nodiscard]] LocatedMap run() {
    if (!search_.map && !identity_.source.empty()) {
      return completed(Map::from_source(identity_.source, identity_.source_name, identity_.game),
                       {.source = identity_.source});
    }
    for (const std::vector<fs::path>& folders : folder_choices()) {
      for (const std::string& argument : arguments()) {
        if (std::optional<Map> map = try_loading(argument, folders)) return completed(*map, {argument, folders});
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
      for (const fs::path& place : {folder_ / path, path, folder_ / path.filename()}) {
        // Reading a pipe or device that a file has named could wait for ever.
        if (std::error_code error; !is_other(place, error)) add_once(found, place);
      }
    }
    if (identity_.name.find('/') == std::string::npos) add_once(found, identity_.name);
    return found;
  }

  /// The user's folders, with those of the recording that still exist, alone, and with the recording's own.
  [[nodiscard]] std::vector<std::vector<fs::path>> folder_choices() const {
    std::vector<fs::path> with_recorded = search_.data_folders;
    for (const fs::path path : identity_.data_folders) {
      for (const fs::path& place : {folder_ / path, path}) {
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

  std::optional<Map> try_loading(const std::string& argument, const std::vector<fs::path>& folders) {
    try {
      std::optional<TextAsFile> script;
      if (identity_.game == GameKind::et && !identity_.script.empty()) script.emplace(identity_.script);
      Map map = Map::load(argument, {folders, identity_.game, script ? script->path() : fs::path()});
      if (map.data().content().hash == identity_.files_hash) return map;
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

  [[nodiscard]] LocatedMap completed(const Map& files, MapOrigin origin) const {
    std::vector<EntityEdit> edits;
    for (const auto& [index, keys] : identity_.edits) {
      EntityEdit& edit = edits.emplace_back(EntityEdit{index});
      for (const auto& [key, value] : keys) edit.keys.emplace_back(key, value);
    }
    const Map map = files.edited(edits).with_script(identity_.script, identity_.script_name);
    if (map.data().hash != identity_.hash) {
      throw InputError(fmt::format("was made on another version of the map {}", identity_.name));
    }
    return {map, std::move(origin)};
  }

  const MapIdentity& identity_;
  const MapSearch& search_;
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
                       .files_hash = data.content().hash,
                       .hash = data.hash,
                       .source = origin.source,
                       .script_name = data.script->file().name,
                       .script = data.script->file().bytes,
                       .edits = edits_of(data)};
  // The built-in level travels too, since a later gentity may have another.
  if (!origin.argument && origin.source.empty() && demo_map(map.game()).data().content().hash == identity.files_hash) {
    identity.source = demo_source();
  }
  if (!identity.source.empty()) identity.source_name = data.content().entity_file;
  if (origin.argument) {
    const fs::path path = *origin.argument;
    if (std::error_code error; path.has_parent_path() || is_regular_file(path, error)) {
      identity.paths.push_back(place_of(path, file));
    }
    add_once(identity.paths, path);
  }
  for (const fs::path& folder : origin.data_folders) identity.data_folders.push_back(place_of(folder, file));
  return identity;
}

LocatedMap locate(const MapIdentity& identity, const MapSearch& search, const fs::path& file) {
  constexpr std::size_t most_paths = 4;
  constexpr std::size_t most_folders = 256;
  try {
    if (identity.paths.size() > most_paths || identity.data_folders.size() > most_folders) {
      throw InputError("is damaged: it names too many places for its map");
    }
    return MapHunt(identity, search, file).run();
  } catch (const InputError& error) {
    refuse(file.empty() ? "the recording" : file.native(), error.what());
  }
}

}  // namespace gentity::replay
