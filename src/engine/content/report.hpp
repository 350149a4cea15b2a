// How the readers word their errors and collect their warnings.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity {

/// Throws `InputError` with "file: cause", or "file:line: cause" if the line is not 0.
[[noreturn]] void refuse(std::string_view file, std::string_view cause);
[[noreturn]] void refuse(std::string_view file, int line, std::string_view cause);

/// Lists up to `most` names, as in "a, b, c and 7 more".
std::string listed(const std::vector<std::string>& names, std::size_t most);

/// Keeps the first few warnings of each rule and counts the rest, so that one mistake made often is not a flood.
class WarningList {
 public:
  static constexpr int most_per_rule = 5;

  void add(Diagnostic warning);
  [[nodiscard]] std::vector<Diagnostic> list() const;

 private:
  struct Tally {
    int count = 0;
    std::size_t last_kept = 0;
  };
  std::vector<Diagnostic> kept_;
  std::map<std::string, Tally> rules_;
};

}  // namespace gentity
