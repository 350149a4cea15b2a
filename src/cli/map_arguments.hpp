// The options by which commands choose a map, its mods and its settings.
#pragma once

#include "cli/options.hpp"

namespace gentity::cli {

inline constexpr std::string_view map_help = "A .bsp, .map or .pk3 file, or a name that 'maps' lists";

struct MapArguments {
  std::optional<std::string> name;  ///< With none, the built-in level.
  MapOptions options;
};

/// `--data`.
void add_data_folders(Options& options, MapOptions& map);
/// `--game` and `--edition`.
void add_game(Options& options, MapOptions& map, std::string_view help);
/// `--data`, `--game`, `--edition` and MAP.
void add_map(Options& options, MapArguments& map, std::string_view help);
/// `--script`.
void add_script(Options& options, MapOptions& map);
/// `--mod`.
void add_mods(Options& options, std::vector<std::string>& files);
/// `--set`.
void add_settings(Options& options, std::vector<KeyValue>& settings,
                  std::string_view help = "Change a setting, such as g_gravity=400");
/// `--max-entities`.
void add_max_entities(Options& options, std::size_t& most);

Map load_map(const MapArguments& choice);
std::vector<LuaMod> read_mods(std::span<const std::string> files);

}  // namespace gentity::cli
