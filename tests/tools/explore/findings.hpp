// Explores the depot, and picks what a test needs from the result.
#pragma once

#include "depot.hpp"
#include "tools/explore/explore.hpp"

namespace gentity::test {

inline explore::Exploration explore_depot(std::string_view script, const explore::ExploreOptions& options = {},
                                          const MapBuilder& map = depot()) {
  return explore::explore_map(
      Map::from_source(map.text(), "depot.map", GameKind::et).with_script(script, "depot.script"), options);
}

inline std::vector<std::string> texts_of(const explore::Walkthrough& walkthrough) {
  std::vector<std::string> texts;
  texts.reserve(walkthrough.deeds.size());
  for (const explore::DeedText& deed : walkthrough.deeds) texts.push_back(deed.text);
  return texts;
}

inline std::vector<std::string> rules_of(const explore::Exploration& exploration) {
  std::vector<std::string> rules;
  rules.reserve(exploration.findings.size());
  for (const explore::Finding& finding : exploration.findings) rules.push_back(finding.diagnostic.rule);
  return rules;
}

inline const explore::Finding& finding_of(const explore::Exploration& exploration, std::string_view rule) {
  const auto found = std::ranges::find(exploration.findings, rule,
                                       [](const explore::Finding& finding) { return finding.diagnostic.rule; });
  if (found == exploration.findings.end()) throw std::runtime_error("no such finding in:\n" + as_text(exploration));
  return *found;
}

}  // namespace gentity::test
