#include "cli/check_input.hpp"

#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"

namespace gentity::cli {

bool is_script_file(std::string_view name) {
  const std::string lower = lowercase(name);
  return lower.ends_with(".script") || lower.ends_with(".script.gz") || name == "-";
}

std::optional<LoneScript> lone_script(const MapArguments& choice) {
  if (!choice.name || !is_script_file(*choice.name)) return std::nullopt;
  if (!choice.options.script.empty()) refuse(*choice.name, "is a script, so --script has no map to go with");
  if (choice.options.game == GameKind::arena) refuse(*choice.name, "is a script, and only W:ET runs scripts");
  return LoneScript{*choice.name == "-" ? "standard input" : *choice.name,
                    read_file(*choice.name, limits::script_bytes), choice.options.edition.value_or(Edition::legacy)};
}

check::EntityGraph entity_graph(const MapArguments& choice, const LevelOptions& options) {
  if (const auto script = lone_script(choice))
    return check::script_graph(script->text, script->name, script->edition, options);
  return check::entity_graph(load_map(choice), options);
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
