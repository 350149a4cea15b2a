// Every rule that a finding can have. The names are stable: maps and build scripts suppress by them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/finding.hpp"

namespace gentity::check {

struct Rule {
  std::string_view name;
  Severity severity = Severity::warning;  ///< The gravest that its findings have.
  std::string_view summary;
  std::string_view advice;  ///< What the game does, and what to change.
};

/// Sorted by name.
std::span<const Rule> rules();

/// Null if there is none. A mod's diagnostics may have rules of their own.
const Rule* find_rule(std::string_view name);

std::vector<std::string> rule_names();

}  // namespace gentity::check
