// The files that the game finds by a map's name.
#include <fmt/core.h>

#include "engine/content/bsp.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"
#include "tools/check/analysis/type_entities.hpp"
#include "tools/check/release/release.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

class MapFileCheck {
 public:
  MapFileCheck(const MapIndex& index, const PlayerFiles& files, AssetFinder& finder, FindingCollector& findings)
      : index_(index),
        files_(files),
        finder_(finder),
        findings_(findings),
        bsp_(fmt::format("maps/{}.bsp", index.map.name())),
        name_(files.stored_name(bsp_).substr(std::string_view("maps/").size(), index.map.name().size())) {}

  void run() {
    need(AssetKind::file, "maps/" + name_ + ".bsp", "map");
    need(AssetKind::shader, "levelshots/" + name_, "level shot");
    check_arena_file();
    if (index_.is_et()) {
      const std::string replacement = "mapscripts/" + name_ + ".script";
      need(AssetKind::file, files_.contains(replacement) ? replacement : "maps/" + name_ + ".script", "script");
      need(AssetKind::file, "maps/" + name_ + ".objdata", "list of objectives");
      follow_command_map();
      follow_sound_files();
    } else if (const std::string routes = "maps/" + name_ + ".aas"; files_.contains(routes)) {
      need(AssetKind::file, routes, "bots' file");
    } else {
      report(note, fmt::format("'{}' is not in the archive, so bots cannot play", routes));
    }
    follow_surfaces();
  }

 private:
  void need(AssetKind kind, std::string path, const char* role) {
    finder_.follow({.asset = {kind, std::move(path)}, .file = files_.name(), .role = role});
  }

  void report(Severity severity, std::string message) {
    findings_.add(severity, {"missing-map-file", std::move(message), files_.name()});
  }

  /// W:ET's loading screen reads the `.arena` file of the map's name. The arena game's menus read them all.
  void check_arena_file() {
    std::vector<std::string> paths{"scripts/" + name_ + ".arena"};
    if (index_.is_et()) {
      need(AssetKind::file, paths.front(), "menu entry");
      if (!files_.contains(paths.front())) return;
    } else {
      paths = files_.list("scripts/", ".arena");
      paths.emplace_back("scripts/arenas.txt");
    }
    for (const std::string& path : paths) {
      for (const AssetName& map : finder_.values_in(path, "map", AssetKind::file)) {
        if (!equal_ignoring_case(map.name, name_)) continue;
        finder_.follow({.asset = {AssetKind::file, "maps/" + map.name + ".bsp", map.line},
                        .file = files_.name() + '/' + files_.stored_name(path)});
        if (!index_.is_et()) check_listed_types(path);
        return;
      }
    }
    report(warning, fmt::format(R"(no {} has the line map "{}", so the menus do not list the map)",
                                index_.is_et() ? "entry of " + paths.front() : ".arena file in scripts/", name_));
  }

  /// The value of `type` in the map's block of an `.arena` file.
  std::optional<AssetName> listed_types(const std::string& path) {
    const std::vector<AssetName> words = finder_.values_in(path, "", AssetKind::file);
    std::optional<AssetName> types;
    bool is_own = false;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
      if (words[i].name == "}" && is_own) break;
      if (words[i].name == "{") types.reset();
      if (words[i].name == "{" || words[i].name == "}") continue;
      const std::string key = lowercase(words[i].name);
      const AssetName& value = words[++i];
      if (key == "map") is_own = equal_ignoring_case(value.name, name_);
      if (key == "type") types = value;
    }
    return is_own ? types : std::nullopt;
  }

  /// The menus offer the map for each game type that its entry lists.
  void check_listed_types(const std::string& path) {
    const std::optional<AssetName> listed = listed_types(path);
    if (!listed) return;
    const std::vector<std::string_view> words = split(listed->name, " \t");
    for (const GameType& type : game_types(index_.blank)) {
      const std::string name = replaced(type.name, "_", "");
      const auto is_name = [&](std::string_view word) { return equal_ignoring_case(word, name); };
      if (type.needs.empty() || std::ranges::none_of(words, is_name)) continue;
      const std::vector<std::string> missing = entities_for(index_, type).missing;
      if (missing.empty()) continue;
      findings_.add(warning, {"game-type-entities",
                              fmt::format("lists the map for {}, but in that game type it has no {}", type.title,
                                          joined(missing, " and no ")),
                              files_.name() + '/' + files_.stored_name(path), listed->line});
    }
  }

  void follow_command_map() {
    constexpr int most_layers = 4;
    const MapEntity& world = *index_.entities.front().source;
    if (value_of(world, "mapcoordsmins").empty() || value_of(world, "mapcoordsmaxs").empty()) {
      return findings_.at_map(make_finding(
          warning, "missing-map-file", "without mapcoordsmins and mapcoordsmaxs there is no command map or trace map"));
    }
    need(AssetKind::file, "maps/" + index_.map.name() + "_tracemap.tga", "trace map");
    const int layers = std::clamp(leading_int(value_of(world, "cclayers")), 0, most_layers);
    for (int layer = 0; layer < std::max(layers, 1); ++layer) {
      const std::string picture = fmt::format("levelshots/{}{}_cc", name_, layers > 0 ? fmt::format("_{}", layer) : "");
      need(AssetKind::shader, picture, "command map");
      need(AssetKind::shader, picture + "_automap", "command map's shader");
      need(AssetKind::shader, picture + "_trans", "command map's shader");
    }
  }

  /// The line of the first action that switches a speaker, or 0.
  [[nodiscard]] int line_of_speaker_action() const {
    for (const HandlerInfo& handler : index_.handlers) {
      for (const et::ScriptAction& action : handler.source->actions) {
        if (is_one_of(action.definition().name, {"togglespeaker", "enablespeaker"})) return action.line;
      }
    }
    return 0;
  }

  void follow_sound_files() {
    if (const std::string sounds = "sound/scripts/" + name_ + ".sounds"; files_.contains(sounds))
      need(AssetKind::file, sounds, "sound script");
    const std::string speakers = "sound/maps/" + name_ + ".sps";
    if (files_.contains(speakers)) {
      need(AssetKind::file, speakers, "speaker script");
    } else if (const int line = line_of_speaker_action(); line != 0) {
      finder_.follow(
          {.asset = {AssetKind::file, speakers, line}, .file = index_.script.file, .role = "speaker script"});
    }
    for (AssetName& sound : finder_.values_in(speakers, "noise", AssetKind::sound))
      finder_.follow({.asset = std::move(sound), .file = files_.name() + '/' + files_.stored_name(speakers)});
  }

  void follow_surfaces() {
    const GameFile bsp = files_.read(bsp_, limits::file_bytes);
    const BspAssets assets = assets_of_bsp(bsp.bytes, bsp.name);
    if (index_.is_et()) {
      for (const int lightmap : assets.external_lightmaps)
        need(AssetKind::image, fmt::format("maps/{}/lm_{:04}.tga", name_, lightmap), "lightmap");
    }
    for (const std::string& shader : assets.shaders)
      finder_.follow({.asset = {AssetKind::shader, shader}, .file = bsp.name});
  }

  const MapIndex& index_;
  const PlayerFiles& files_;
  AssetFinder& finder_;
  FindingCollector& findings_;
  std::string bsp_;
  std::string name_;  ///< In the letter case of the archive's `.bsp`, which is how the menus start the map.
};

}  // namespace

void follow_map_files(const MapIndex& index, const PlayerFiles& files, AssetFinder& finder,
                      FindingCollector& findings) {
  MapFileCheck(index, files, finder, findings).run();
}

}  // namespace gentity::check
