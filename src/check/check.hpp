// Finds the faults of a map and its script without playing them.
#pragma once

#include <vector>

#include "check/finding.hpp"
#include "gentity/level.hpp"

namespace gentity::check {

/// How much a map takes of something that the stock game has a fixed number of.
struct Usage {
  std::string what;
  std::size_t used = 0;
  std::size_t limit = 0;
};

struct Report {
  std::string name;               ///< Of the map, or of the file of a script alone.
  std::vector<Finding> findings;  ///< By file and line.
  std::size_t suppressed = 0;     ///< Left out at the request of a comment or key.
  std::vector<Usage> usage;

  [[nodiscard]] std::size_t count(Severity severity) const;
};

/// Of the options, the mods and settings count. Throws `InputError` if a level cannot be opened with them.
Report check_map(const Map& map, const LevelOptions& options = {});

/// Loads the map first. Entity text that cannot be read is a finding; any other reason not to load is an `InputError`.
Report check_map_file(std::string_view map, const MapOptions& map_options = {}, const LevelOptions& options = {});

/// A W:ET script whose map is not at hand: every block counts as used, and every entity that it names as present.
Report check_script(std::string_view text, std::string_view file_name, const LevelOptions& options = {});

}  // namespace gentity::check
