// Plays ten real W:ET maps stage by stage, by teleport and on foot, and prints how long each takes.
#include <fmt/core.h>

#include "support/outside.hpp"
#include "tools/test/runner.hpp"

int main() {
  using namespace gentity;
  if (!test::has_reference_data()) {
    fmt::print("skipped: needs the reference data\n");
    return 0;
  }
  const test::ScratchFolder scratch;
  int failed = 0;
  for (const bool walk : {false, true}) {
    fmt::print("{}\n", walk ? "On foot, with the graphs cached" : "By teleport, with the graphs still to build");
    map_test::TestRunner runner({.map_options = {.data_folders = {test::reference_file("data/et/pk3")}},
                                 .graph_cache = scratch.path(),
                                 .walk = walk,
                                 .record_failures = false});
    runner.run_file(test::source_file("tests/tools/test/walkthroughs/stages.lua"),
                    [&](const map_test::TestResult& result) {
                      fmt::print("  {:14} {:6.1f} s of the level in {:5.2f} s\n", result.name,
                                 to_seconds(result.level_time), result.seconds);
                      if (!result.failure) return;
                      fmt::print("{}", explain(result));
                      ++failed;
                    });
  }
  return failed == 0 ? 0 : 1;
}
