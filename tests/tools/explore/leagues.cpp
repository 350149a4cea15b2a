// `explore` on folders, against a baseline, and against an older script.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "platform/file.hpp"
#include "support/outside.hpp"
#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

using check::replaced;
using Json = nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LeagueScripts : public testing::Test {
 protected:
  [[nodiscard]] Finished against_original(const std::string& changed, const std::string& more = "--json") const {
    return run_gentity({"explore", map, scratch.write("new/yard.script", changed), "--no-replays", "--strict", more,
                        "--against", scratch.write("old/v1.script", script)});
  }

  /// Each change as "number of deeds, kind: text".
  static std::vector<std::string> changes_in(const Finished& run) {
    std::vector<std::string> all;
    const Json result = Json::parse(run.out);
    for (const Json& difference : result.at("against").at("differences")) {
      for (const Json& change : difference.at("changes")) {
        all.push_back(std::to_string(difference.at("deeds").size()) + ' ' + change.value("kind", "") + ": " +
                      change.value("text", ""));
      }
    }
    return all;
  }

  ScratchFolder scratch;
  std::string script = read_file(source_file("assets/demo.script"));
  std::string map = scratch.write("etmain/maps/yard.map", read_file(source_file("assets/demo.map")));
  std::string unwinnable = replaced(script, "globalaccum 0 set 1", "globalaccum 1 set 1");
};

TEST_F(LeagueScripts, OtherAccumulatorsHandlerNamesAndLinesPlayAlike) {
  const std::string rewritten =
      "// New.\n\n" + replaced(replaced(script, "globalaccum 0", "globalaccum 5"), "cart_delivered", "won");
  const Finished run = against_original(rewritten, "--notes");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("Nothing played differently"));
}

TEST_F(LeagueScripts, EachChangeIsToldOnceAfterTheFewestDeedsThatShowIt) {
  std::string changed = replaced(script, "wm_axis_respawntime 20", "wm_axis_respawntime 30");
  changed = replaced(changed, "globalaccum 0 set 1", "globalaccum 0 set 1\nwm_announce Boom");
  changed = replaced(changed, "wm_setwinner 1", "wait 4000\nwm_setwinner 1");
  EXPECT_THAT(
      changes_in(against_original(changed)),
      ElementsAre("0 removed: game_manager: wm_axis_respawntime 20", "0 added: game_manager: wm_axis_respawntime 30",
                  "1 added: gate: wm_announce Boom", HasSubstr("2 duration: this takes")));
}

TEST_F(LeagueScripts, ALostWinFailsAndAMendedOneIsTold) {
  const Finished worse = against_original(unwinnable);
  EXPECT_EQ(worse.status, 1);
  EXPECT_THAT(changes_in(worse), Contains("2 winner: now the round goes on; before, the round is won by allies"));
  EXPECT_THAT(Json::parse(worse.out).at("against").at("wins").dump(), HasSubstr("shortest win: none; before, 2 deeds"));

  const std::string sound = std::exchange(script, unwinnable);
  EXPECT_THAT(against_original(sound, "--notes").out, AllOf(HasSubstr("No longer found: "), HasSubstr("[cannot-win]")));
  EXPECT_EQ(against_original("\n\n" + unwinnable).status, 0);
}

TEST_F(LeagueScripts, AFolderIsExploredWithItsMapsAndCanBeItsOwnBaseline) {
  scratch.write("league/yard.script", unwinnable);
  std::vector<std::string> call{
      "explore", scratch.file("league"), "--data", scratch.file("etmain"), "--no-replays", "--strict", "--json"};
  const Finished first = run_gentity(call);
  EXPECT_EQ(first.status, 1) << first.err;
  EXPECT_THAT(Json::parse(first.out).at("maps").at(0).at("findings").dump(), HasSubstr("cannot-win"));

  scratch.write("league/yard.script", "// Moved down.\n\n" + unwinnable);
  call.insert(call.end(), {"--baseline", scratch.write("known.json", first.out)});
  const Finished second = run_gentity(call);
  EXPECT_EQ(second.status, 0);
  EXPECT_THAT(Json::parse(second.out).at("findings"), IsEmpty());

  scratch.write("league/stray.script", script);
  const Finished third = run_gentity(call);
  EXPECT_EQ(third.status, 2);
  EXPECT_THAT(third.err, HasSubstr("stray.script: has no map"));
  EXPECT_EQ(Json::parse(third.out).at("maps").size(), 1U);
}

TEST_F(LeagueScripts, AgainstNeedsOneMapOfWet) {
  const std::string old = scratch.write("old.script", script);
  EXPECT_THAT(run_gentity({"explore", scratch.file("etmain"), "--against", old}).err, HasSubstr("goes with one map"));
  EXPECT_THAT(run_gentity({"explore", map, "--game", "arena", "--against", old}).err, HasSubstr("runs no script"));
  EXPECT_THAT(run_gentity({"explore", map, "--against", scratch.file("none.script")}).err, HasSubstr("none.script"));
}

}  // namespace
}  // namespace gentity::test
