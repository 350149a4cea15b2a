#include "tools/check/check.hpp"

#include <fmt/core.h>

#include "engine/content/map_finder.hpp"
#include "engine/content/parse_error.hpp"
#include "engine/core/game_names.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/reference/class_catalog.hpp"
#include "tools/check/release/release.hpp"

namespace gentity::check {
namespace {

/// Adds one note, at the first error that only the other edition has.
void note_other_edition(const Report& other, FindingCollector& findings) {
  std::vector<const Diagnostic*> errors;
  for (const Diagnostic& finding : other.findings) {
    if (finding.severity == Severity::error && !findings.has_error_like(finding)) errors.push_back(&finding);
  }
  if (errors.empty() || !other.edition) return;
  const Diagnostic& first = *errors.front();
  const std::string more = errors.size() > 1 ? fmt::format(", and {} more", errors.size() - 1) : "";
  findings.add(Severity::note, {"other-edition",
                                fmt::format("{} would have an error here{} (see --edition {}): {}",
                                            title_of(*other.edition), more, name_of(*other.edition), first.message),
                                first.file, first.line, first.entity});
}

Report run_passes(const MapIndex& index, const LevelOptions& options, const Report& other = {},
                  const PlayerFiles* released = nullptr) {
  const ControlFlow flow(index);
  DryRunSet dry_runs(index, options);
  FindingCollector findings(index);
  const CheckContext context{index, flow, dry_runs, findings};
  for (const auto pass : {check_keys, check_targets, check_spawn_points, check_objectives, check_game_types,
                          check_script_text, check_script_actions, check_script_flow, import_diagnostics}) {
    pass(context);
  }
  std::vector<LimitUsage> usage = check_limits(context);
  if (released != nullptr) check_release(index, *released, findings);
  check_loops(context);
  note_other_edition(other, findings);
  Report report = std::move(findings).finish();
  report.usage = std::move(usage);
  report.edition = edition_of(index.map);
  return report;
}

Report report_of_other_edition(const Map& map, MapIndex::Scope scope, const LevelOptions& options) {
  if (map.game() != GameKind::et) return {};
  try {
    return run_passes(MapIndex(map.with_edition(other_edition(map.edition())), scope, options), options);
  } catch (const InputError&) {
    // A mod may build on a class that only one edition has, and then the other cannot be judged.
    return {};
  }
}

Report check_both_editions(const Map& map, MapIndex::Scope scope, const LevelOptions& options,
                           const PlayerFiles* released = nullptr) {
  const Report other = report_of_other_edition(map, scope, options);
  return run_passes(MapIndex(map, scope, options), options, other, released);
}

/// Nothing unless `typed` is a mapper's archive with the compiled map, and the map runs its own script.
std::optional<PlayerFiles> released_files(std::string_view typed, const MapOptions& options, const Map& map) {
  const std::optional<std::filesystem::path> archive = pack_of(typed);
  std::error_code error;
  if (!archive || !is_regular_file(*archive, error) || is_stock_archive(*archive) || !options.script.empty()) return {};
  PlayerFiles files(*archive, options.data_folders, map.name());
  if (files.stored_name("maps/" + map.name() + ".bsp").empty()) return {};
  return files;
}

}  // namespace

std::size_t Report::count(Severity severity) const {
  return std::ranges::count(findings, severity, &Diagnostic::severity);
}

Report check_map(const Map& map, const LevelOptions& options) {
  return check_both_editions(map, MapIndex::Scope::map_and_script, options);
}

StartFaults start_faults(const Map& map, const LevelOptions& options) {
  const MapIndex index(map, MapIndex::Scope::map_and_script, options);
  const ControlFlow flow(index);
  DryRunSet dry_runs(index, options);
  FindingCollector findings(index);
  const CheckContext context{index, flow, dry_runs, findings};
  for (const auto pass : {check_keys, check_targets, check_spawn_points, check_objectives}) pass(context);
  check_limits(context);
  StartFaults faults;
  for (const Diagnostic& finding : std::move(findings).finish().findings) {
    std::optional<Diagnostic>& first = finding.rule.starts_with("no-spawn-") ? faults.on_spawn : faults.on_load;
    if (finding.fatal && !first) first = finding;
  }
  return faults;
}

Report check_script(std::string_view text, std::string_view file_name, Edition edition, const LevelOptions& options) {
  const Map map = blank_map(GameKind::et, edition).with_script(text, file_name);
  Report report = check_both_editions(map, MapIndex::Scope::script_alone, options);
  if (text.empty()) report.findings.push_back({"script-empty", "the file is empty", report.name, 1});
  return report;
}

Report check_map_file(std::string_view map, const MapOptions& map_options, const LevelOptions& options) {
  std::optional<Map> loaded;
  try {
    loaded = Map::load(map, map_options);
  } catch (const ParseError& fault) {
    const FoundMap found = find_map(map, map_options.data_folders, map_options.game.value_or(GameKind::arena));
    // A file with no entity in it is not a map at all, so the error stays an `InputError`.
    if (found.file.bytes.find("classname") == std::string::npos) throw;
    Diagnostic finding = fault.place();
    finding.rule = "map-syntax";
    finding.severity = Severity::error;
    const std::vector<std::string_view> lines =
        lines_of(found.form == MapFormat::source ? std::string_view(found.file.bytes) : "");
    if (finding.line >= 1 && finding.line <= std::ssize(lines)) finding.excerpt = excerpt_of(lines[finding.line - 1]);
    // The unreadable map cannot show which game it is for, so the options decide.
    const bool is_et = map_options.game ? map_options.game == GameKind::et : map_options.edition.has_value();
    return {.name = found.name,
            .findings = {std::move(finding)},
            .edition = is_et ? std::optional(map_options.edition.value_or(Edition::legacy)) : std::nullopt};
  }
  const std::optional<PlayerFiles> released = released_files(map, map_options, *loaded);
  return check_both_editions(*loaded, MapIndex::Scope::map_and_script, options, released ? &*released : nullptr);
}

}  // namespace gentity::check
