// Collects findings: gives each its place, leaves out the suppressed, and folds repeats of one mistake into one.
#pragma once

#include "check/check.hpp"
#include "check/survey.hpp"

namespace gentity::check {

struct Complaint {
  Severity severity = Severity::warning;
  std::string_view rule;
  std::string message;
  std::string repeat;  ///< Warnings and notes with the same rule and the same text here are told once. Empty for never.
};

class Findings {
 public:
  explicit Findings(const Survey& survey);

  /// At the line of one of its keys. The message is to follow a description of the entity.
  void at(const Thing& thing, std::string_view key, Complaint complaint);
  /// At a pair, by its position.
  void at_pair(const Thing& thing, std::size_t pair, Complaint complaint);
  /// About the map as a whole.
  void at_map(Complaint complaint);
  void at_line(int script_line, std::optional<std::size_t> block, Complaint complaint);
  /// With the place that it has.
  void add(Severity severity, const Diagnostic& diagnostic);

  // Suppressed ones count too.
  [[nodiscard]] bool has(const Thing& thing, std::string_view rule) const;
  [[nodiscard]] bool has(int script_line, std::string_view rule) const;

  Report finish() &&;

 private:
  using RuleNames = std::set<std::string, std::less<>>;
  struct Draft {
    Finding finding;
    std::string repeat;
  };

  void read_suppressions();
  RuleNames rules_listed(std::string_view text, const std::function<void(Complaint)>& complain) const;
  [[nodiscard]] std::string script_text_at(int line) const;
  void place(const Thing& thing, int line, std::string excerpt, Complaint complaint);
  void keep(Finding finding, std::string repeat, const Thing* thing);

  const Survey& survey_;
  std::vector<std::string_view> script_lines_;
  RuleNames ignored_everywhere_;
  RuleNames ignored_in_script_;
  std::map<int, RuleNames> ignored_at_line_;
  std::map<std::size_t, RuleNames> ignored_for_thing_;
  std::set<std::pair<std::size_t, std::string>> at_things_;
  std::set<std::pair<int, std::string>> at_lines_;
  std::vector<Draft> drafts_;
  std::size_t suppressed_ = 0;
};

/// Such as `func_door 'gate' (script name 'gate') at (0 64 32)`.
std::string describe(const Thing& thing);

/// A line as a finding quotes it: without its line end, and cut if it is very long.
std::string excerpt_of(std::string_view line);

/// The first is line 1.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace gentity::check
