// Differences from the stock game that many matches have. A test names those that it needs.
#pragma once

#include "support/arena/match_comparison.hpp"

namespace gentity::test::quirk {

inline MeantDifference scores_cleared_early() {
  return {R"(player \d+ (score|persistant.0): stock 0,)",
          "the stock game clears the scores one frame before the level ends"};
}

inline MeantDifference intermission_outlasts_restart() {
  return {"configstring 22: stock 1, ours nothing",
          "the stock game never empties this, so a client misses the next intermission's start"};
}

}  // namespace gentity::test::quirk
