// The heading and the summary that `gentity run` prints.
#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::cli {

/// The measurements of a run that the level does not keep.
struct RunStats {
  std::size_t frames = 0;
  std::size_t peak_entities = 0;
  std::size_t warnings = 0;
  double mean_us = 0;
  double p99_us = 0;
};

/// The line above the timeline.
std::string run_heading(const Level& level);
std::string run_summary(const Level& level, const RunStats& stats);
std::string run_summary_json(const Level& level, const RunStats& stats);

}  // namespace gentity::cli
