// The statistics, the file of results, merging, and the report, on results that are made up.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "gentity/diagnostic.hpp"
#include "support/outside.hpp"
#include "tools/playtest/contours.hpp"
#include "tools/playtest/report/report.hpp"
#include "tools/playtest/results_file.hpp"
#include "tools/playtest/sample.hpp"
#include "tools/playtest/summary.hpp"
#include "tools/playtest/wording.hpp"

namespace gentity::playtest {
namespace {

using test::sample_results;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Results merged_samples(std::initializer_list<int> seeds) {
  Results all;
  for (const int seed : seeds) merge(all, sample_results(seed), "part");
  return all;
}

Results with_wins(int red, int blue) {
  Results all;
  for (int i = 0; i < red + blue; ++i) merge(all, sample_results(i, i < red ? "red" : "blue"), "part");
  return all;
}

TEST(Statistics, IntervalsAreWilsonsAndNewcombes) {
  EXPECT_NEAR(share_of(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(share_of(81, 263).high, 0.3662, 1e-4);
  EXPECT_EQ(share_of(0, 20).low, 0);
  EXPECT_NEAR(share_of(0, 20).high, 0.1611, 1e-4);
  const Interval change = difference(share_of(48, 80), share_of(56, 70));
  EXPECT_NEAR(change.low, 0.0524, 1e-4);
  EXPECT_NEAR(change.high, 0.3339, 1e-4);
}

TEST(Statistics, AFewMatchesProveNothing) {
  // Five straight wins have a chance of 1 in 16, and six of 1 in 32.
  EXPECT_FALSE(differ_beyond_chance(0, 0));
  EXPECT_FALSE(differ_beyond_chance(5, 0));
  EXPECT_TRUE(differ_beyond_chance(0, 6));
  EXPECT_FALSE(differ_beyond_chance(10'100, 9900));
  EXPECT_TRUE(differ_beyond_chance(10'200, 9800));
  // None against all has a chance of 2 in 20 with three matches each, and of 2 in 70 with four.
  EXPECT_FALSE(differ_beyond_chance(0, 3, 3, 3));
  EXPECT_TRUE(differ_beyond_chance(4, 4, 0, 4));
  EXPECT_FALSE(differ_beyond_chance(20, 20, 5, 5));
}

TEST(Statistics, AnObjectivesMedianIsOfTheMatchesThatReachedIt) {
  Results results = merged_samples({1, 2, 3, 10, 11});
  results.matches.back().milestones.clear();
  const std::vector<MilestoneTimes> times = milestone_times(results);
  ASSERT_EQ(times.size(), 2U);
  EXPECT_EQ(times[1].name, "yard");
  EXPECT_EQ(times[1].times.size(), 4U);
  EXPECT_EQ(median(times[1].times), 2503ms);
}

TEST(Contours, ARingHasAnOutsideAndAHole) {
  Grid grid(0, 0, 10, 12, 12, 0);
  for (int row = 2; row < 10; ++row) {
    for (int column = 2; column < 10; ++column)
      grid.at(column, row) = row > 3 && row < 8 && column > 3 && column < 8 ? 0 : 1;
  }
  std::vector<std::pair<int, int>> spans;
  for (const Outline& outline : outlines_at(grid, 0.5F, {})) {
    spans.emplace_back(std::ranges::min(outline), std::ranges::max(outline));
  }
  EXPECT_THAT(spans, testing::ElementsAre(std::pair(15, 95), std::pair(35, 75)));
  EXPECT_EQ(outlines_at(grid, 0.5F, {.least_area = 20}).size(), 1U);
}

TEST(Merging, TheOrderOfThePartsChangesNothing) {
  const Results all = merged_samples({1, 2, 3});
  EXPECT_EQ(results_file(merged_samples({3, 1, 2})), results_file(all));
  EXPECT_EQ(totals(all).kills, 9);
  const StuckPlace place = all.tallies.stuck_places.rows().at(0);
  EXPECT_EQ(std::tie(place.total, place.times, place.seed, place.origin[0]), std::tuple(18'150ms, 3, 1, 201));
  EXPECT_EQ(all.tallies.faults.rows().at(0).matches, 3);
  EXPECT_EQ(all.tallies.traffic.rows().at(0).counts[1], 30);
}

TEST(Merging, RefusesARepeatedSeedAndAnotherSetup) {
  EXPECT_THAT([] { merged_samples({1, 2, 1}); },
              ThrowsMessage<InputError>(HasSubstr("part: has the match of seed 1 again")));
  Results other = sample_results(2);
  other.setup.map_hash = "1234";
  Results all = sample_results(1);
  EXPECT_THAT([&] { merge(all, other, "b.json"); },
              ThrowsMessage<InputError>(HasSubstr("'1234' for map_hash, and they have '00ff'")));
}

TEST(ResultsFile, IsReadBackWhole) {
  const std::string text = results_file(merged_samples({1, 5}));
  EXPECT_EQ(results_file(read_results(text, "a.json")), text);
  const std::string as_an_editor_saves_it = "\xEF\xBB\xBF" + nlohmann::json::parse(text).dump(2) + "\r\n";
  EXPECT_EQ(results_file(read_results(as_an_editor_saves_it, "a.json")), text);
}

TEST(ResultsFile, NamesThePlaceOfAFault) {
  const std::string text = results_file(merged_samples({1, 5}));
  const auto expect_refusal = [](const std::string& bytes, const std::string& words) {
    EXPECT_THAT([&] { read_results(bytes, "a.json"); }, ThrowsMessage<InputError>(HasSubstr("a.json: " + words)));
  };
  const auto changed = [&](const std::string& pointer, const nlohmann::json& value) {
    nlohmann::json document = nlohmann::json::parse(text);
    document[nlohmann::json::json_pointer(pointer)] = value;
    return document.dump();
  };
  expect_refusal(text.substr(0, 200), "is not a whole file of playtest results: parse error at line 1, column 201");
  expect_refusal("[1]", "is not a file of playtest results");
  expect_refusal(R"({"format":)" + std::string(100'000, '[') + std::string(100'000, ']') + '}', "is not a file of");
  expect_refusal(std::string(8'000'001, '['), "has more than 8000000 opening brackets");
  expect_refusal(changed("/format", nullptr), "is what --json prints");
  expect_refusal(changed("/version", 2), "has version 2 of the format");
  expect_refusal(changed("/matches/1/kills", -1), ".matches[1].kills must be a whole number from 0");
  expect_refusal(changed("/matches/1/seed", 1), ".matches[1].seed must be");
  expect_refusal(changed("/matches/0/left_out_seconds", {{"dead", 1}}),
                 ".matches[0].left_out_seconds lacks \"not_free\"");
  expect_refusal(changed("/matches", nlohmann::json::array()), ".matches must have from 1");
  expect_refusal(changed("/death_cells/0/0", 1e9), ".death_cells[0][0] must be");
  expect_refusal(changed("/floor_plan/0/outlines/0", {1, 2, 3}), ".floor_plan[0].outlines[0] must have");
}

TEST(Summary, ListsTheWinnersFirstAmongManyPlayers) {
  Results results = sample_results(1, "bot40");
  results.setup.teams.clear();
  results.matches[0].players.clear();
  for (int i = 0; i < 64; ++i) results.matches[0].players.push_back({"bot" + std::to_string(i), "", 4});
  EXPECT_THAT(summary_text(results), testing::AllOf(HasSubstr("Wins        bot40 "), HasSubstr("and 55 more\n")));
}

TEST(Summary, AFaultInNoFileHasNoPlace) {
  Results results = sample_results(1);
  results.tallies.faults.add({.rule = "unknown-setting", .message = "it is ignored", .matches = 1});
  EXPECT_THAT(summary_text(results), HasSubstr("  it is ignored [unknown-setting], in 1 match\n"));
}

TEST(Report, SaysThatASideIsFavouredOnlyBeyondChance) {
  EXPECT_THAT(report_page(with_wins(14, 6)), HasSubstr("do not show that either side is favoured"));
  EXPECT_THAT(report_page(with_wins(15, 5)), HasSubstr("the lead of red is more than chance"));
  const Results before = with_wins(18, 2);
  EXPECT_THAT(report_page(with_wins(15, 5), &before),
              HasSubstr("<b>red</b> -15 points (95% interval -38 to +9), which may be chance"));
  EXPECT_THAT(report_page(with_wins(5, 15), &before), HasSubstr("<b>blue</b> +65 points"));
  EXPECT_THAT(report_page(before), HasSubstr("Bots are not people."));
}

TEST(Report, NamesTheObjectivesThatNoMatchReached) {
  Results results = sample_results(1);
  results.landmarks = {{"the Gate", {}, true}, {"the Gate Lever", {}, true}, {"a point", {}, false}};
  results.matches.front().milestones = {{"the Gate Lever: built", 5s}};
  EXPECT_THAT(report_page(results), HasSubstr("Never built, destroyed or taken in any match: the Gate.<"));
}

TEST(Report, AUsersTextStaysText) {
  const std::string text = "\"><img src=x>{}&";
  const Results results = sample_results(1, text, text);
  const std::string page = report_page(results, &results);
  EXPECT_THAT(page, HasSubstr("&quot;&gt;&lt;img src=x&gt;{}&amp;"));
  EXPECT_THAT(page, Not(HasSubstr("<img")));
}

TEST(Report, ItsCommandsGiveAShellTheWordsUnchanged) {
  Results results = sample_results(1);
  results.view_arguments = {"my map's $(echo x) `echo y`.bsp", "", "~", "a;b", "*", "back\\slash", "--bots", "2"};
  const std::string script = R"(gentity() { printf '[%s]' "$@"; }; )" + view_command(results, 7, 12'500ms);
  EXPECT_EQ(test::run_program({"sh", "-c", script}).out,
            "[view][my map's $(echo x) `echo y`.bsp][][~][a;b][*][back\\slash][--bots][2][--seed][7][--at][12]");
}

}  // namespace
}  // namespace gentity::playtest
