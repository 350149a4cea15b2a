// What `gentity run` says at the end.
#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::cli {

/// What the level itself does not know.
struct RunFigures {
  std::size_t frames = 0;
  std::size_t peak_entities = 0;
  std::size_t warnings = 0;
  double mean_us = 0;
  double p99_us = 0;
};

/// The line above the timeline.
std::string run_heading(const Level& level);
std::string run_summary(const Level& level, const RunFigures& figures);
std::string run_summary_json(const Level& level, const RunFigures& figures);

}  // namespace gentity::cli
