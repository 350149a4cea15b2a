// Collects findings: gives each its place, leaves out the suppressed, and folds repeats of one mistake into one.
#pragma once

#include "tools/check/analysis/map_index.hpp"
#include "tools/check/check.hpp"

namespace gentity::check {

using enum Severity;

/// A finding without a place; `FindingCollector` adds that.
inline Diagnostic make_finding(Severity severity, std::string_view rule, std::string message) {
  return {.rule = std::string(rule), .message = std::move(message), .severity = severity};
}

/// Marks an error as one at which the real game stops, as it starts or at the first spawn. Returns other findings as
/// they are.
inline Diagnostic stops_start(Diagnostic finding) {
  finding.fatal = finding.severity == Severity::error;
  return finding;
}

/// Warnings and notes with the same rule and the same non-empty `group` are reported once, with a list of the repeats.
class FindingCollector {
 public:
  explicit FindingCollector(const MapIndex& index);

  /// Reports at the line of `key`, or else of the classname. A description of the entity is put before the message.
  void at(const MapEntityInfo& entity, std::string_view key, Diagnostic finding, std::string group = {});
  /// Reports at the entity's key with this index.
  void at_pair(const MapEntityInfo& entity, std::size_t pair, Diagnostic finding, std::string group = {});
  /// Reports about the map as a whole, at the worldspawn.
  void at_map(Diagnostic finding);
  void at_line(int script_line, std::optional<std::size_t> block, Diagnostic finding, std::string group = {});
  /// Reports a diagnostic that already has its place.
  void add(Severity severity, Diagnostic diagnostic);

  // Whether the rule has been reported at the entity or line, even if it was suppressed.
  [[nodiscard]] bool has(const MapEntityInfo& entity, std::string_view rule) const;
  [[nodiscard]] bool has(int script_line, std::string_view rule) const;

  /// Whether an error of the same rule has been reported at the same place.
  [[nodiscard]] bool has_error_like(const Diagnostic& finding) const;

  Report finish() &&;

 private:
  using RuleNames = std::set<std::string, std::less<>>;
  struct PendingFinding {
    Diagnostic finding;
    std::string group;
  };

  void read_suppressions();
  RuleNames parse_rule_list(std::string_view text, const std::function<void(Diagnostic)>& complain) const;
  [[nodiscard]] std::string script_text_at(int line) const;
  void add_at_entity(const MapEntityInfo& entity, int line, std::string excerpt, Diagnostic finding, std::string group);
  void add_unless_suppressed(Diagnostic finding, std::string group, const MapEntityInfo* entity);

  const MapIndex& index_;
  std::vector<std::string_view> script_lines_;
  RuleNames ignored_everywhere_;
  RuleNames ignored_in_script_;
  std::map<int, RuleNames> ignored_at_line_;
  std::map<std::size_t, RuleNames> ignored_for_entity_;
  std::set<std::pair<std::size_t, std::string>> at_entities_;
  std::set<std::pair<int, std::string>> at_lines_;
  std::set<std::tuple<std::string, std::string, int, std::optional<int>>> errors_;  ///< Rule, file, line and entity.
  std::vector<PendingFinding> pending_;
  std::size_t suppressed_ = 0;
};

/// Names an entity in a message, such as `func_door 'gate' (script name 'gate') at (0 64 32)`.
std::string describe(const MapEntityInfo& entity);

/// A line as a finding quotes it: without its line end, and cut if it is very long.
std::string excerpt_of(std::string_view line);

/// Splits text into lines. Line 1 has index 0.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace gentity::check
