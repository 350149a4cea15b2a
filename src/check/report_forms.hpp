// Reports, written out for people and for programs.
#pragma once

#include "check/check.hpp"

namespace gentity::check {

struct TextOptions {
  bool notes = false;   ///< Otherwise they are only counted.
  bool limits = false;  ///< A table of the usage.
};

/// As a compiler writes them, and then a line that sums up. Safe for a terminal.
std::string as_text(const Report& report, TextOptions options = {});

std::string as_json(std::span<const Report> reports);

/// SARIF 2.1.0, with one run.
std::string as_sarif(std::span<const Report> reports);

}  // namespace gentity::check
