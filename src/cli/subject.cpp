#include "cli/subject.hpp"

#include "content/file.hpp"
#include "core/text.hpp"

namespace gentity::cli {

bool is_script_file(std::string_view name) {
  const std::string lower = lowercase(name);
  return lower.ends_with(".script") || lower.ends_with(".script.gz") || name == "-";
}

std::optional<ScriptText> lone_script(const MapChoice& choice) {
  if (!choice.name || !is_script_file(*choice.name)) return std::nullopt;
  if (!choice.options.script.empty()) refuse(*choice.name, "is a script, so --script has no map to go with");
  if (choice.options.game == GameKind::arena) refuse(*choice.name, "is a script, and only W:ET runs scripts");
  return ScriptText{*choice.name == "-" ? "standard input" : *choice.name,
                    read_file(*choice.name, limits::script_bytes)};
}

check::Wiring wiring_of(const MapChoice& choice, const LevelOptions& options) {
  if (const auto script = lone_script(choice)) return check::wiring_of_script(script->text, script->name, options);
  return check::wiring_of(load_map(choice), options);
}

void add_filter(Options& options, check::NodeFilter& filter, std::string_view verb) {
  const auto add = [&](const std::string& name, std::string_view what, std::optional<std::string>& pattern) {
    options.word(name, "NAME", fmt::format("{} the entities with this {}; * and ? are wild cards", verb, what),
                 pattern);
  };
  add("--class", "classname", filter.classname);
  add("--targetname", "targetname", filter.targetname);
  add("--scriptname", "script name", filter.scriptname);
}

}  // namespace gentity::cli
