// What plays differently under two scripts of one W:ET map. The same deeds are done under both, side by side.
#pragma once

#include <string>
#include <vector>

#include "tools/explore/explore.hpp"

namespace gentity::explore {

/// One thing that differs. A script that does the same with other accumulators or handlers has none.
struct Change {
  enum class Kind : std::uint8_t {
    added,    ///< An action that only the new script runs there.
    removed,  ///< An action that only the old script runs there.
    deed,     ///< A deed that is possible under only one.
    winner,
    duration,
  };

  Kind kind = Kind::added;
  std::string text;
  std::string file;  ///< This and `line` are an action's.
  int line = 0;
};

struct Difference {
  std::vector<std::string> deeds;  ///< The fewest that show it; none if it shows as the map loads.
  std::vector<Change> changes;     ///< What follows the last deed. Each is told at only one `Difference`.
};

struct Comparison {
  std::string old_script;  ///< Its file's name.
  std::vector<Difference> differences;
  /// How the shortest wins, the time limit and the winner at the limit have changed, a sentence each.
  std::vector<std::string> wins;
  std::vector<Diagnostic> mended;  ///< The findings that only the old script has.
  std::size_t states = 0;
  bool cut_short = false;  ///< The budget or the limit of states ended the search.
};

/// Explores `old`, and compares it with `map`, of which `present` is the exploration. Takes the findings that `old` has
/// too out of `present`. Throws `InputError` if no level opens.
Comparison compare_scripts(const Map& old, const Map& map, Exploration& present, const ExploreOptions& options);

std::string as_text(const Comparison& comparison);
/// One JSON object, with no line end.
std::string as_json(const Comparison& comparison);

}  // namespace gentity::explore
