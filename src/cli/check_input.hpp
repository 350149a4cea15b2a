// The input of `check` and `graph`: a map, or a script alone.
#pragma once

#include "cli/map_arguments.hpp"
#include "tools/check/entity_graph.hpp"

namespace gentity::cli {

inline constexpr std::string_view check_input_help = "A .bsp, .map, .pk3 or .script file, or a name that 'maps' lists";

/// Judges by the file's extension. `-`, for standard input, is a script too.
bool is_script_file(std::string_view name);

struct LoneScript {
  std::string name;
  std::string text;
  Edition edition = Edition::legacy;
};

/// Reads the script that the arguments name; empty if they name a map. Throws `InputError`.
std::optional<LoneScript> lone_script(const MapArguments& choice);

check::EntityGraph entity_graph(const MapArguments& choice, const LevelOptions& options);

/// Declares `--class`, `--targetname` and `--scriptname`. `verb` begins their help.
void add_filter(Options& options, check::NodeFilter& filter, std::string_view verb);

}  // namespace gentity::cli
