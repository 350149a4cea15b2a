// The findings of an earlier run, so that a later run shows only those that are new.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "gentity/diagnostic.hpp"

namespace gentity::check {

/// Findings are compared by rule, severity, the last part of the file's name, message and quoted line. The numbers of
/// lines and entities are left out, since any edit above them changes them.
class Baseline {
 public:
  Baseline() = default;
  explicit Baseline(std::span<const Diagnostic> findings);
  /// Reads what `check --json` or `explore --json` wrote. Throws `InputError`.
  static Baseline read(const std::filesystem::path& file);

  /// Whether the baseline has this finding. Each of its findings answers for one, so a second copy of an old mistake
  /// is new; so is a folded finding that now lists more repeats.
  bool take(const Diagnostic& finding);
  /// Removes the findings that `take` accepts, and returns how many those were.
  std::size_t remove_known(std::vector<Diagnostic>& findings);

 private:
  /// For each kind of finding, how many repeats each of its copies lists.
  std::map<std::string, std::multiset<std::size_t>> repeats_;
};

}  // namespace gentity::check
