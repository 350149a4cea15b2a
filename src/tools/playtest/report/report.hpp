// The report: one HTML page that has no script, and loads nothing.
#pragma once

#include "tools/playtest/results.hpp"

namespace gentity::playtest {

/// With `older`, it compares two versions of a map.
std::string report_page(const Results& results, const Results* older = nullptr);

}  // namespace gentity::playtest
