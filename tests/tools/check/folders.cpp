// `check` on folders, and against a baseline.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "engine/content/samples.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CheckedFolder : public testing::Test {
 protected:
  [[nodiscard]] std::string with_manager_line(const std::string& line) const {
    return check::replaced(script, "wm_setwinner 0", "wm_setwinner 0\n" + line);
  }

  /// Checks the map with the first script, and then with the second against that result.
  [[nodiscard]] Json news(const std::string& old_script, const std::string& new_script) const {
    const std::string file = scratch.write("maps/yard.map", map);
    run_gentity({"check", file, scratch.write("old/yard.script", old_script), "--json", "--out", known});
    return Json::parse(
        run_gentity({"check", file, scratch.write("new/yard.script", new_script), "--json", "--baseline", known}).out);
  }

  ScratchFolder scratch;
  std::string known = scratch.file("known.json");
  std::string map = read_file(source_file("assets/demo.map"));
  std::string script = read_file(source_file("assets/demo.script"));
};

TEST_F(CheckedFolder, EachScriptIsCheckedOnceAndWithItsMapIfThereIsOne) {
  scratch.write("in/maps/Yard.MAP", map);
  scratch.write("in/maps/yard.script", with_manager_line("alertentity beside_the_map"));
  scratch.write("in/league/YARD.script", with_manager_line("alertentity in_the_league"));
  scratch.write("in/league/depot.script", with_manager_line("alertentity in_the_data"));
  scratch.write("in/league/lone.script", with_manager_line("alertentity not_judged\nwm_misspelt"));
  scratch.write("in/.backup/yard.script", "hidden {");
  scratch.write("data/maps/depot.map", map);
  std::filesystem::create_directory_symlink(scratch.file("in"), scratch.file("in/loop"));

  const Finished run = run_gentity({"check", scratch.file("in"), "--data", scratch.file("data"), "--json"});
  EXPECT_EQ(run.status, 1) << run.err;
  std::vector<std::string> errors;
  const Json result = Json::parse(run.out);
  for (const Json& finding : result.at("findings")) {
    if (finding.at("severity") == "error") errors.push_back(finding.at("excerpt"));
  }
  EXPECT_THAT(errors, testing::UnorderedElementsAre("alertentity beside_the_map", "alertentity in_the_league",
                                                    "alertentity in_the_data", "wm_misspelt"));
}

TEST_F(CheckedFolder, EveryMapOfAnArchiveIsCheckedAndADamagedOneHidesNoOther) {
  scratch.write("in/a_damaged.pk3", "PK not an archive");
  scratch.write("in/two.pk3", zipped({{"maps/one.map", map}, {"maps/other.map", map}}));
  scratch.write("in/textures.pk3", zipped({{"readme.txt", "no map"}}));
  const Finished run = run_gentity({"check", scratch.file("in")});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, AllOf(HasSubstr("a_damaged.pk3"), Not(HasSubstr("textures.pk3"))));
  EXPECT_THAT(run.out, AllOf(HasSubstr("one: "), HasSubstr("other: ")));
}

TEST_F(CheckedFolder, WithNothingToCheckOrWithOneScriptIsRefused) {
  scratch.write("in/readme.txt", "");
  const Finished empty = run_gentity({"check", scratch.file("in")});
  EXPECT_EQ(empty.status, 2);
  EXPECT_THAT(empty.err, HasSubstr("holds no .bsp"));
  EXPECT_THAT(run_gentity({"check", scratch.file("in"), "--script", scratch.write("a.script", script)}).err,
              HasSubstr("--script goes with one map"));
}

TEST_F(CheckedFolder, ABaselineKnowsFindingsWhoseLinesHaveMoved) {
  const std::string faulty =
      with_manager_line("alertentity caf\xE9\nsetstate nothing default\nsetstate nothing invisible") + "\ngate\n{\n}\n";
  const Json result =
      news(faulty, "// A new first line.\r\n\r\n" +
                       check::replaced(check::replaced(faulty, "\n", "\r\n"), "setstate", "  setstate"));
  EXPECT_EQ(result.at("findings"), Json::array());
  EXPECT_GE(result.at("in_baseline"), 3);
}

TEST_F(CheckedFolder, AFurtherCopyOfAKnownMistakeIsNewAndOneFewerIsNot) {
  for (const std::string line : {"alertentity nothing\n", "setstate nothing default\n"}) {
    const std::string two_lines = line + line;
    const std::string twice = with_manager_line(two_lines);
    EXPECT_EQ(news(twice, with_manager_line(two_lines + line)).at("findings").size(), 1U) << line;
    EXPECT_EQ(news(twice, with_manager_line(line)).at("findings").size(), 0U) << line;
  }
}

TEST_F(CheckedFolder, OnlyNewFindingsDecideTheExitStatus) {
  const std::string file = scratch.write("a.script", with_manager_line("wm_old_mistake"));
  EXPECT_EQ(run_gentity({"check", file, "--json", "--out", known}).status, 1);
  const Finished same = run_gentity({"check", file, "--baseline", known});
  EXPECT_EQ(same.status, 0);
  EXPECT_THAT(same.out, HasSubstr("0 errors, 0 warnings, 1 in the baseline"));

  scratch.write("a.script", with_manager_line("wm_new_mistake\nwm_old_mistake"));
  const Finished worse = run_gentity({"check", file, "--baseline", known});
  EXPECT_EQ(worse.status, 1);
  EXPECT_THAT(worse.out, AllOf(HasSubstr("wm_new_mistake"), Not(HasSubstr("wm_old_mistake"))));
}

TEST_F(CheckedFolder, WhatIsNoBaselineIsRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{{"a.script: 0 errors", "is not JSON"},
                                                               {"", "is not JSON"},
                                                               {R"({"findings":3})", "lacks the 'findings'"},
                                                               {R"({"findings":[{"rule":1}]})", "lacks the 'findings'"},
                                                               {"\xFF\xFE{", "UTF-16"},
                                                               {std::string(100'000, '['), "nested too deeply"}};
  for (const auto& [text, cause] : cases) {
    const Finished run = run_gentity({"check", "--baseline", scratch.write("known.json", text)});
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, AllOf(HasSubstr("known.json"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace gentity::test
