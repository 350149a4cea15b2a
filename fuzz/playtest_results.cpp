// The target for a playtest's file of results.
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "tools/playtest/report/report.hpp"
#include "tools/playtest/results_file.hpp"
#include "tools/playtest/sample.hpp"
#include "tools/playtest/summary.hpp"

namespace gentity::fuzz {

Target playtest_results_target() {
  const auto run = [](std::string_view text) {
    const playtest::Results results = playtest::read_results(text, "a.json");
    playtest::Results sample = test::sample_results(9);
    std::ignore = playtest::summary_text(results) + playtest::comparison_text(sample, results);
    std::ignore = playtest::results_file(results);
    for (const std::string& page : {playtest::report_page(results), playtest::report_page(sample, &results)}) {
      require(page.find("<script") == std::string::npos, "a text stays text in the page");
    }
    if (results.setup.map == sample.setup.map) playtest::merge(sample, results, "a.json");
  };
  playtest::Results alone = test::sample_results(2, "<script>", "<script>");
  alone.setup.teams.clear();
  alone.matches.front().team_scores.clear();
  return {run,
          {playtest::results_file(test::sample_results(1)), playtest::results_file(alone)},
          {"<script>", "[]", "null", "-1048576", "32768", "1e11", "1000000000000", "2147483647", "\"nobody\""}};
}

}  // namespace gentity::fuzz
