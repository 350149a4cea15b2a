#include "cli/map_arguments.hpp"

#include "app/demo.hpp"
#include "cli/console.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "nav/graph_cache.hpp"
#include "platform/cache_folder.hpp"
#include "platform/file.hpp"

namespace gentity::cli {
namespace {

GameKind read_game(std::string_view text) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    if (equal_ignoring_case(text, name_of(game))) return game;
  }
  throw InputError("--game needs arena or et, not " + in_quotes(text));
}

Edition read_edition(std::string_view text) {
  for (const Edition edition : editions) {
    if (equal_ignoring_case(text, name_of(edition))) return edition;
  }
  throw InputError("--edition needs legacy or 2.60, not " + in_quotes(text));
}

KeyValue read_setting(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw InputError("--set needs NAME=VALUE, not " + in_quotes(text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace

void add_data_folders(Options& options, MapOptions& map) {
  options.words("--data", "DIR", "A folder with maps or .pk3 files, searched before OpenArena's", map.data_folders);
}

void add_game(Options& options, MapOptions& map, std::string_view help) {
  options.text("--game", "arena|et", help, [&](const std::string& text) { map.game = read_game(text); });
  options.text("--edition", "legacy|2.60", "Which W:ET is meant; by default legacy, and 2.60 for the built-in level",
               [&](const std::string& text) { map.edition = read_edition(text); });
}

void add_map(Options& options, MapArguments& map, std::string_view help) {
  add_data_folders(options, map.options);
  add_game(options, map.options, "Whose rules apply; by default the map decides");
  options.word("MAP", "", help, map.name);
}

void add_script(Options& options, MapOptions& map) {
  options.file("--script", "A W:ET map script to use instead of the map's own", map.script);
}

void add_mods(Options& options, std::vector<std::string>& files) {
  options.words("--mod", "FILE", "A Lua mod; give it again for each further one", files);
}

void add_settings(Options& options, std::vector<KeyValue>& settings, std::string_view help) {
  options.repeated("--set", "NAME=VALUE", help,
                   [&](const std::string& text) { settings.push_back(read_setting(text)); });
}

void add_max_entities(Options& options, std::size_t& most) {
  options.whole("--max-entities", "Let spawns fail past this many entities; by default no cap", 0, INT32_MAX, most);
}

Map load_map(const MapArguments& choice) {
  Map map = load_map_or_demo(choice.name, choice.options);
  nav::cache_graphs_in(map, user_cache_folder());
  return map;
}

std::vector<LuaMod> read_mods(std::span<const std::string> files) {
  std::vector<LuaMod> mods;
  for (const std::string& file : files) {
    mods.push_back({std::filesystem::path(file).filename().string(), read_file(file, limits::script_bytes)});
    warn_if_empty(file);
  }
  return mods;
}

}  // namespace gentity::cli
