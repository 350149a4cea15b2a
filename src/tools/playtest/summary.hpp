// Results as text for a terminal.
#pragma once

#include "tools/playtest/results.hpp"

namespace gentity::playtest {

std::string summary_text(const Results& results);
/// How each side's share of wins differs from an older version's.
std::string comparison_text(const Results& before, const Results& after);

}  // namespace gentity::playtest
