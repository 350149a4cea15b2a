// Every rule that a finding can have. The names are stable: maps and build scripts suppress by them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gentity/diagnostic.hpp"

namespace gentity::check {

/// The note that says what a check has left unjudged. Text reports show it even without their other notes.
inline constexpr std::string_view stock_not_given_rule = "stock-not-given";

struct LintRule {
  std::string_view name;
  Severity severity = Severity::warning;  ///< The highest severity that its findings have.
  std::string_view summary;
  std::string_view advice;  ///< What the game does, and what to change.
};

/// All rules, sorted by name.
std::span<const LintRule> rules();

/// Null if there is none. A mod's diagnostics may have rules of their own.
const LintRule* find_rule(std::string_view name);

std::vector<std::string> rule_names();

}  // namespace gentity::check
