#include "engine/content/map_content.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "engine/content/bsp.hpp"
#include "engine/content/entity_text.hpp"
#include "engine/content/game_guess.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/map_finder.hpp"
#include "engine/content/omitted_layers.hpp"
#include "engine/content/source_compiler.hpp"
#include "engine/content/source_meaning.hpp"
#include "engine/content/tag_finder.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

std::uint64_t hash_on(std::uint64_t hash, std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
}

void compile_into(MapContent& content, MapSource source, const ShaderLibrary& library,
                  const std::set<std::string>& guessed_shaders, WarningList& warnings) {
  const std::vector<Material> materials = materials_of(source, library);
  // Only the materials are hashed, so that editing an unrelated shader script does not change the map's hash.
  for (const Material& material : materials) {
    content.hash = hash_on(content.hash, fmt::format("{} {}", material.contents, material.surface_flags));
  }
  leave_out_omitted_layers(source, content.game, warnings);
  CompiledSource compiled = compile_source(std::move(source), materials, warnings, guessed_shaders);
  content.guesses = std::move(compiled.guesses);
  content.geometry = std::move(compiled.geometry);
  content.entities = std::move(compiled.entities);
}

/// Reads one map and the files that go with it.
class MapReader {
 public:
  MapReader(FoundMap found, std::optional<GameKind> game) : found_(std::move(found)) {
    const GameFile& file = found_.file;
    content_ = {.name = found_.name, .entity_file = file.name, .hash = hash_on(0, file.bytes)};
    if (found_.form == MapFormat::source) source_ = parse_map_source(file.bytes, file.name, warnings_);
    content_.game = game.value_or(source_ ? guess_game(*source_) : guess_game_of_bsp(file.bytes, file.name));
  }

  [[nodiscard]] GameKind game() const { return content_.game; }

  /// Whether a search in the order of the map's own game would have found another copy.
  [[nodiscard]] bool is_overridden() const {
    const SearchPath& path = found_.search_path;
    return path.find(found_.searched_as, content_.game) != path.find(found_.searched_as, GameKind::arena);
  }

  MapContent read(const std::filesystem::path& script) && {
    // OpenArena's files, its common shaders above all, would be wrong for W:ET.
    if (content_.game == GameKind::arena) found_.search_path.add_installed_openarena();
    for (const Diagnostic& skipped : found_.search_path.skipped()) warnings_.add(skipped);
    if (source_) {
      read_source();
    } else {
      read_compiled();
    }
    if (content_.game == GameKind::et) {
      read_trace_map();
      read_script(script);
      read_speaker_file();
      content_.tag_finder = std::make_shared<const TagFinder>(std::move(found_.search_path), content_.entities);
    } else if (!script.empty()) {
      refuse(script.string(), fmt::format("only W:ET runs scripts, and {} is played as an arena map", found_.name));
    }
    content_.warnings = warnings_.list();
    return std::move(content_);
  }

 private:
  /// Reads `maps/NAME` with this ending, if it exists, and adds it to the map's hash.
  std::optional<GameFile> side_file(const char* ending) {
    std::optional<GameFile> file = found_.search_path.read("maps/" + found_.name + ending, content_.game);
    if (!file) return {};
    if (file->bytes.empty()) {
      warn_as_empty(*file);
      return {};
    }
    content_.hash = hash_on(content_.hash, file->bytes);
    return file;
  }

  void warn_as_empty(const GameFile& file) {
    warnings_.add({.rule = "empty-file", .message = "the file is empty, so it is ignored", .file = file.name});
  }

  void read_compiled() {
    Bsp bsp = read_bsp(found_.file.bytes, found_.file.name);
    content_.geometry = std::move(bsp.geometry);
    if (const std::optional<GameFile> replacement = side_file(".ent")) {
      content_.entity_file = replacement->name;
      content_.entities =
          read_entity_text(replacement->bytes, replacement->name, EntityTextSource::text_file, warnings_);
    } else {
      content_.entities =
          read_entity_text(bsp.entity_text, found_.file.name, EntityTextSource::compiled_map, warnings_);
    }
  }

  void read_source() {
    ShaderLibrary library(content_.game);
    library.add_scripts(found_.search_path, warnings_);
    const std::set<std::string> guessed = warn_of_missing_shaders(*source_, library, found_.search_path, warnings_);
    compile_into(content_, std::move(*source_), library, guessed, warnings_);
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

  void read_speaker_file() {
    try {
      const std::optional<GameFile> file =
          found_.search_path.read("sound/maps/" + found_.name + ".sps", content_.game, limits::script_bytes);
      if (file) content_.speakers = read_speakers(file->bytes, file->name, warnings_);
    } catch (const InputError& fault) {
      warnings_.add({.rule = "bad-speaker-file", .message = std::string("ignored ") + fault.what()});
    }
  }

  /// A server's replacement script in `mapscripts` takes precedence over the map's own.
  void read_script(const std::filesystem::path& given) {
    if (!given.empty()) {
      content_.script = GameFile{.name = given.string(), .bytes = read_file(given, limits::script_bytes)};
      if (content_.script->bytes.empty()) {
        warnings_.add(
            {.rule = "script-empty", .message = "the file is empty, so no script runs", .file = given.string()});
      }
      return;
    }
    content_.script = own_script(".script");
    content_.lms_script = own_script("_lms.script");
  }

  std::optional<GameFile> own_script(const char* ending) {
    std::optional<GameFile> script;
    for (const char* folder : {"mapscripts/", "maps/"}) {
      script = found_.search_path.read(folder + found_.name + ending, content_.game, limits::script_bytes);
      if (!script) continue;
      if (!script->bytes.empty()) break;
      warn_as_empty(*script);
    }
    return script;
  }

  FoundMap found_;
  std::optional<MapSource> source_;
  MapContent content_;
  WarningList warnings_;
};

}  // namespace

MapContent read_map(std::string_view map, const std::vector<std::filesystem::path>& data_folders,
                    std::optional<GameKind> game, const std::filesystem::path& script) {
  MapReader reader(find_map(map, data_folders, game.value_or(GameKind::arena)), game);
  if (game || !reader.is_overridden()) return std::move(reader).read(script);
  return MapReader(find_map(map, data_folders, reader.game()), game).read(script);
}

MapContent read_map_source(std::string_view text, std::string_view file_name, std::optional<GameKind> game) {
  WarningList warnings;
  MapSource source = parse_map_source(text, file_name, warnings);
  MapContent content{.name = lowercase(std::filesystem::path(file_name).stem().string()),
                     .entity_file = std::string(file_name),
                     .game = game.value_or(guess_game(source)),
                     .hash = hash_on(0, text)};
  compile_into(content, std::move(source), ShaderLibrary(content.game), {}, warnings);
  content.warnings = warnings.list();
  return content;
}

std::vector<std::string> list_maps(const std::vector<std::filesystem::path>& data_folders) {
  SearchPath search_path;
  for (const std::filesystem::path& folder : data_folders) search_path.add_data_folder(folder);
  search_path.add_installed_openarena();
  return map_names(search_path);
}

}  // namespace gentity
