#include "check/check.hpp"

#include "check/passes.hpp"
#include "content/map_finder.hpp"
#include "content/text_fault.hpp"

namespace gentity::check {
namespace {

Report inspect(const Survey& survey, const LevelOptions& options) {
  const Flow flow(survey);
  StartUp start_up(survey, options);
  Findings findings(survey);
  const Inspection inspection{survey, flow, start_up, findings};
  for (const auto pass : {check_keys, check_targets, check_spawn_points, check_objectives, check_script_text,
                          check_script_actions, check_script_flow, adopt_diagnostics}) {
    pass(inspection);
  }
  std::vector<Usage> usage = check_limits(inspection);
  check_loops(inspection);
  Report report = std::move(findings).finish();
  report.usage = std::move(usage);
  return report;
}

}  // namespace

std::size_t Report::count(Severity severity) const {
  return std::ranges::count(findings, severity, &Finding::severity);
}

Report check_map(const Map& map, const LevelOptions& options) {
  return inspect(Survey(map, Survey::Scope::map_and_script, options), options);
}

Report check_script(std::string_view text, std::string_view file_name, const LevelOptions& options) {
  const Map map = blank_map(GameKind::et).with_script(text, file_name);
  Report report = inspect(Survey(map, Survey::Scope::script_alone, options), options);
  if (text.empty()) report.findings.push_back({Severity::warning, "script-empty", "the file is empty", report.name, 1});
  return report;
}

Report check_map_file(std::string_view map, const MapOptions& map_options, const LevelOptions& options) {
  std::optional<Map> loaded;
  try {
    loaded = Map::load(map, map_options);
  } catch (const TextFault& fault) {
    const Diagnostic& place = fault.place();
    const FoundMap found = find_map(map, map_options.data_folders, map_options.game.value_or(GameKind::arena));
    // With no entity in it at all, it is some other file rather than a map with a fault.
    if (found.file.bytes.find("classname") == std::string::npos) throw;
    Finding finding{Severity::error, "map-syntax", place.message, place.file, place.line, place.entity};
    const std::vector<std::string_view> lines =
        lines_of(found.form == MapForm::source ? std::string_view(found.file.bytes) : "");
    if (place.line >= 1 && place.line <= std::ssize(lines)) finding.excerpt = excerpt_of(lines[place.line - 1]);
    return {.name = found.name, .findings = {std::move(finding)}};
  }
  return check_map(*loaded, options);
}

}  // namespace gentity::check
