// Finds missing and stray braces and unclosed quotes in a script, and repairs them.
//
// After one lost brace the game misreads all that follows, and complains far from the cause, if at all. Event and
// action names show where the braces belong. The normal parser then finds the repaired script's other faults.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "gentity/game_kind.hpp"

namespace gentity::check {

/// A fault is `fatal` if it makes the edition misread the script. Its `severity` applies where it does no harm.
struct RepairedScript {
  std::string text;  ///< Every word stays on its original line.
  std::vector<Diagnostic> faults;
  std::vector<Diagnostic> faults_when_skipped;  ///< These do harm only if the game searches past their block.

  [[nodiscard]] bool found_faults() const { return !faults.empty() || !faults_when_skipped.empty(); }
};

RepairedScript repair_braces(std::string_view text, Edition edition);

}  // namespace gentity::check
