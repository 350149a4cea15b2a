// Writes a case as a map test in Lua. The replay by real players is that test, so a written test is what was proved.
#pragma once

#include "tools/explore/narration.hpp"

namespace gentity::explore {

/// A test prints this, and then the level time, once the deeds that matter have been done.
inline constexpr std::string_view moment_marker = "The deeds are done at ";

/// How the deeds of a race are timed. A replay tries several.
struct RaceTiming {
  bool prepares = true;  ///< The racing player does all but the last hit or stroke beforehand.
  Time head_start{};     ///< How long racing dynamite burns before the first deed begins.
};

struct TestPlan {
  std::string title;
  const Case* shown = nullptr;
  std::vector<NarratedStep> steps;  ///< Those of the case's path, and then its attempts.
  std::string target;               ///< A Lua expression for the entity of `Case::deed`.
  int blamed_line = 0;              ///< A line that the path runs; 0 if there is none.
  bool lifts_time_limit = false;
  std::uint32_t seed = 1;
};

/// The call of `test`, without the lines that name the map.
std::string write_test(const plan::Model& model, const TestPlan& plan, const RaceTiming& timing);

}  // namespace gentity::explore
