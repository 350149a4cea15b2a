#include "tools/check/passes/finding_collector.hpp"

namespace gentity::check {

std::vector<std::optional<Diagnostic>> place_findings(const Map& map, const LevelOptions& options,
                                                      std::span<const Diagnostic> findings) {
  std::vector<std::optional<Diagnostic>> placed;
  if (findings.empty()) return placed;
  const MapIndex index(map, MapIndex::Scope::map_and_script, options);
  const FindingCollector empty(index);
  for (const Diagnostic& finding : findings) {
    FindingCollector collector = empty;
    const auto entity = std::ranges::find(index.entities, finding.entity, &MapEntityInfo::index);
    if (!finding.file.empty()) {
      collector.add(finding.severity, finding);
    } else if (finding.line > 0) {
      collector.at_line(finding.line, {}, finding);
    } else if (finding.entity && entity != index.entities.end()) {
      collector.at(*entity, "classname", finding);
    } else {
      collector.at_map(finding);
    }
    const Report report = std::move(collector).finish();
    const auto own = std::ranges::find(report.findings, finding.rule, &Diagnostic::rule);
    placed.push_back(own != report.findings.end() ? std::optional(*own) : std::nullopt);
  }
  return placed;
}

}  // namespace gentity::check
