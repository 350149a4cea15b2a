// Finds a map and reads everything that a level needs of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/content/geometry.hpp"
#include "engine/content/guesses.hpp"
#include "engine/content/map_entity.hpp"
#include "engine/content/speakers.hpp"
#include "engine/content/store.hpp"
#include "engine/content/trace_map.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

class TagFinder;

struct MapContent {
  std::string name;         ///< "oa_dm1"
  std::string entity_file;  ///< Where the entities came from, for diagnostics: "pak1-maps.pk3/maps/oa_dm1.bsp"
  GameKind game = GameKind::arena;
  std::uint64_t hash = 0;  ///< Of the files that were read, apart from the script and the tag files.
  Geometry geometry;
  std::vector<MapEntity> entities;  ///< The first is the worldspawn.
  std::optional<TraceMap> trace_map;
  std::optional<GameFile> script;               ///< Not in `hash`, because a map can be given another.
  std::optional<GameFile> lms_script;           ///< For last man standing. Not read if another script is given.
  std::shared_ptr<const TagFinder> tag_finder;  ///< Null unless this is a W:ET map that was read from files.
  std::vector<MapSpeaker> speakers;             ///< Not in `hash`, because they change only what clients hear.
  std::vector<Diagnostic> warnings;
  CollisionGuesses guesses;
};

/// `map` is a `.bsp`, `.map` or `.pk3` file, or a name looked up in `data_folders` and then in an installed OpenArena.
/// Without `game`, the map decides. `script` names a file to take instead of the map's own. Throws `InputError`.
MapContent read_map(std::string_view map, const std::vector<std::filesystem::path>& data_folders = {},
                    std::optional<GameKind> game = {}, const std::filesystem::path& script = {});

/// Reads a Radiant source that is already in memory; only the built-in shaders are known. Throws `InputError`.
MapContent read_map_source(std::string_view text, std::string_view file_name, std::optional<GameKind> game = {});

/// The names that `read_map` would find, sorted and in lower case.
std::vector<std::string> list_maps(const std::vector<std::filesystem::path>& data_folders = {});

}  // namespace gentity
