#include "content/map_content.hpp"

#include <xxhash.h>

#include "content/bsp.hpp"
#include "content/entity_text.hpp"
#include "content/map_finder.hpp"
#include "core/text.hpp"

namespace gentity {
namespace {

std::uint64_t hash_on(std::uint64_t hash, std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
}

/// Reads one map and the files that go with it.
class MapReader {
 public:
  MapReader(FoundMap found, GameKind game) : found_(std::move(found)) {
    content_.name = found_.name;
    content_.entity_file = found_.file.name;
    content_.game = game;
    content_.hash = hash_on(0, found_.file.bytes);
    // OpenArena's files, its common shaders above all, would be wrong for W:ET.
    if (game == GameKind::arena) found_.search_path.add_installed_openarena();
    for (const Diagnostic& skipped : found_.search_path.skipped()) warnings_.add(skipped);
  }

  MapContent read() && {
    read_compiled();
    if (content_.game == GameKind::et) read_trace_map();
    content_.warnings = warnings_.list();
    return std::move(content_);
  }

 private:
  /// `maps/NAME` with this ending, if there is one. It becomes part of the map's hash.
  std::optional<GameFile> side_file(const char* ending) {
    std::optional<GameFile> file = found_.search_path.read("maps/" + found_.name + ending, content_.game);
    if (!file || file->bytes.empty()) return {};
    content_.hash = hash_on(content_.hash, file->bytes);
    return file;
  }

  void read_compiled() {
    Bsp bsp = read_bsp(found_.file.bytes, found_.file.name);
    content_.geometry = std::move(bsp.geometry);
    if (const std::optional<GameFile> replacement = side_file(".ent")) {
      content_.entity_file = replacement->name;
      content_.entities = read_entity_text(replacement->bytes, replacement->name, EntityOrigin::text_file, warnings_);
    } else {
      content_.entities = read_entity_text(bsp.entity_text, found_.file.name, EntityOrigin::compiled_map, warnings_);
    }
  }

  void read_trace_map() {
    const std::string_view top_left = value_of(content_.entities.front(), "mapcoordsmins");
    const std::string_view bottom_right = value_of(content_.entities.front(), "mapcoordsmaxs");
    if (top_left.empty() || bottom_right.empty()) return;
    const std::optional<GameFile> file = side_file("_tracemap.tga");
    if (!file) return;
    try {
      content_.trace_map.emplace(file->bytes, file->name, leading_vector(top_left), leading_vector(bottom_right));
    } catch (const InputError& fault) {
      warnings_.add({.rule = "bad-trace-map", .message = std::string("ignored ") + fault.what()});
    }
  }

  FoundMap found_;
  MapContent content_;
  Warnings warnings_;
};

}  // namespace

MapContent read_map(std::string_view map, const std::vector<std::filesystem::path>& data_folders,
                    std::optional<GameKind> game) {
  FoundMap found = find_map(map, data_folders, game.value_or(GameKind::arena));
  const GameKind kind = game.value_or(game_of_bsp(found.file.bytes, found.file.name));
  return MapReader(std::move(found), kind).read();
}

std::vector<std::string> list_maps(const std::vector<std::filesystem::path>& data_folders) {
  SearchPath search_path;
  for (const std::filesystem::path& folder : data_folders) search_path.add_data_folder(folder);
  search_path.add_installed_openarena();
  return map_names(search_path);
}

}  // namespace gentity
