// A file that is dropped on the program, or is its first argument.
#include <gmock/gmock.h>

#include "cli/calls.hpp"
#include "engine/content/installed_games.hpp"
#include "platform/file.hpp"
#include "tools/inspector/page.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The 22 bytes of a zip archive with no members.
std::string empty_archive() { return "PK\5\6" + std::string(18, '\0'); }

class Dropped : public testing::Test {
 protected:
  /// Runs the program as a user whose home is the scratch folder, and whose browser is `bin/xdg-open` there.
  [[nodiscard]] Finished drop(const Arguments& arguments) const {
    Arguments words{"env",
                    "HOME=" + home.path().string(),
                    "XDG_DATA_HOME=",
                    "XDG_DATA_DIRS=" + home.file("share"),
                    "PATH=" + home.file("bin") + ":/usr/bin:/bin",
                    gentity_program().string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run_program(words);
  }

  ScratchFolder home;
  std::string script_text = read_file(source_file("assets/demo.script"));
  std::string map = home.write("Zoë's maps/depot.map", read_file(source_file("assets/demo.map")));
  std::string script = home.write("Zoë's maps/depot.script", script_text);
};

TEST_F(Dropped, AMapIsCheckedAndExploredWithTheInstalledGame) {
  home.write(".etlegacy/etmain/pak0.pk3", empty_archive());
  const Finished run = drop({map, "--no-view"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("Using Enemy Territory in " + home.file(".etlegacy/etmain")));
  EXPECT_THAT(run.out, HasSubstr("depot: 0 errors"));
  EXPECT_THAT(run.out, HasSubstr("The Allies win on foot"));
}

TEST_F(Dropped, AScriptFindsItsMapAndItsErrorDecidesTheStatus) {
  home.write("Zoë's maps/depot.script", script_text.replace(script_text.find("wm_endround"), 11, "wm_endrund"));
  const Finished run = drop({script, "--no-view"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("unknown action 'wm_endrund'"));
  EXPECT_THAT(run.out, HasSubstr("== Exploring"));
}

TEST_F(Dropped, AScriptWithNoMapIsOnlyChecked) {
  const Finished run = drop({home.write("lone.script", script_text)});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("0 errors"));
  EXPECT_THAT(run.out, Not(HasSubstr("== Exploring")));
}

TEST_F(Dropped, AMapTestIsPlayed) {
  const std::string test = home.write("Zoë's maps/depot.lua", R"(map("depot.map")
test("the gate stands", function() expect(entity("gate").linked, "a gate") end))");
  EXPECT_THAT(drop({test}).out, HasSubstr("1 passed, 0 failed"));
}

TEST_F(Dropped, TheBrowserIsSentToTheExploreTab) {
  GENTITY_NEEDS(!inspector::page_files().empty(), "the inspector's page");
  const std::string browser =
      home.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\nkill -INT $PPID\n");
  std::filesystem::permissions(browser, std::filesystem::perms::owner_all);
  const Finished run = drop({map});
  ASSERT_THAT(run.out, HasSubstr("== Inspecting")) << run.err;
  EXPECT_THAT(home.read("opened"), testing::MatchesRegex("http://127.0.0.1:[0-9]+/#explore\n"));
}

TEST_F(Dropped, AFileOfAnotherKindIsRefusedByName) {
  expect_refusal({home.write("notes.txt", "to do")}, "notes.txt: is not a map");
  expect_refusal({"depto.map"}, "no such file");
}

TEST_F(Dropped, TheTutorialsTestPassesAndFailsWithoutTheBarrier) {
  const std::string tutorial = read_file(source_file("docs/tutorial.md"));
  const std::size_t begin = tutorial.find("map(\"mine.map\")");
  const std::string test = home.write("mine.lua", tutorial.substr(begin, tutorial.find("```", begin) - begin));
  home.write("mine.map", read_file(source_file("assets/maps/crossing.map")));
  std::string text = read_file(source_file("assets/maps/crossing.script"));
  home.write("mine.script", text);
  EXPECT_THAT(drop({test}).out, HasSubstr("1 passed, 0 failed"));

  const std::string_view barrier = "trigger tank barrier1_up";
  for (std::size_t at = 0; (at = text.find(barrier)) != std::string::npos;) text.erase(at, barrier.size());
  home.write("mine.script", text);
  EXPECT_THAT(drop({test}).out, HasSubstr("to stop at the barrier"));
  EXPECT_TRUE(std::filesystem::exists(home.path() / "recordings"));
}

TEST(InstalledGames, AreFoundByTheirFirstArchiveInFoldersNamedForThem) {
  const ScratchFolder programs;
  for (const char* const file : {"Wolfenstein - Enemy Territory/etmain/pak0.pk3", "ETLegacy/etmain/mymap.pk3",
                                 "openarena-0.8.8/baseoa/pak0.pk3", "Backup/etmain/pak0.pk3"}) {
    programs.write(file, empty_archive());
  }
  const std::array folders{programs.path(), programs.path() / ".", programs.path() / "absent"};
  EXPECT_THAT(installed_game_directories(GameKind::et, folders),
              ElementsAre(programs.path() / "Wolfenstein - Enemy Territory/etmain"));
  EXPECT_THAT(installed_game_directories(GameKind::arena, folders),
              ElementsAre(programs.path() / "openarena-0.8.8/baseoa"));
}

}  // namespace
}  // namespace gentity::test
