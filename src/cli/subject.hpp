// What `check` and `graph` look at: a map, or a script alone.
#pragma once

#include "check/wiring_forms.hpp"
#include "cli/level_choice.hpp"

namespace gentity::cli {

inline constexpr std::string_view subject_help = "A .bsp, .map, .pk3 or .script file, or a name that 'maps' lists";

/// By its ending; standard input counts too.
bool is_script_file(std::string_view name);

struct ScriptText {
  std::string name;
  std::string text;
};

/// The script that the choice names, if it names no map. Throws `InputError`.
std::optional<ScriptText> lone_script(const MapChoice& choice);

check::Wiring wiring_of(const MapChoice& choice, const LevelOptions& options);

/// `--class`, `--targetname` and `--scriptname`.
void add_filter(Options& options, check::NodeFilter& filter, std::string_view verb);

}  // namespace gentity::cli
