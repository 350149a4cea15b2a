// What an exploration finds in a small map, as it is and with one mistake at a time.
#include <gmock/gmock.h>

#include "findings.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"
#include "tools/explore/explore.hpp"

namespace gentity::test {
namespace {

using explore::Exploration;
using explore::Finding;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Expects an error at this line that real players have replayed, and returns its deeds.
std::vector<std::string> expect_proved_error(const Exploration& exploration, std::string_view rule, int line) {
  const Finding& finding = finding_of(exploration, rule);
  EXPECT_EQ(finding.diagnostic.severity, Severity::error) << as_text(exploration);
  EXPECT_EQ(finding.diagnostic.line, line) << as_text(exploration);
  const explore::Walkthrough walkthrough = finding.walkthrough.value_or(explore::Walkthrough{});
  EXPECT_TRUE(walkthrough.test_passes) << walkthrough.replay_failure << '\n' << walkthrough.test;
  return texts_of(walkthrough);
}

TEST(Explore, FindsTheWinThroughAGateThatTheScriptDoesNotTieToIt) {
  const Exploration found = explore_depot(depot_script);
  ASSERT_EQ(found.wins.size(), 1U) << as_text(found);
  const explore::Win& win = found.wins.front();
  EXPECT_EQ(win.team, "allies");
  EXPECT_TRUE(win.on_foot);
  EXPECT_TRUE(win.walkthrough.test_passes) << win.walkthrough.replay_failure;
  EXPECT_THAT(texts_of(win.walkthrough),
              UnorderedElementsAre("the Allies build the Generator", "the Allies dynamite the Gate",
                                   "the Allies steal the Documents", HasSubstr("deliver the Documents")));
  EXPECT_GT(win.least_time, 35s);
  EXPECT_LT(win.least_time, win.walkthrough.moment);
  EXPECT_EQ(found.clock_winner, "axis");
  EXPECT_THAT(rules_of(found), IsEmpty());
  EXPECT_TRUE(found.complete);
  EXPECT_EQ(found.handlers_reached, 9U);
  EXPECT_EQ(found.handlers_total, 9U);
}

TEST(Explore, GivesTheSameResultOnAnyNumberOfThreads) {
  const std::string script = changed(depot_script, "globalaccum 1 set 0", "globalaccum 0 inc 2");
  const std::string alone = as_json(explore_depot(script, {.threads = 1}));
  EXPECT_THAT(alone, HasSubstr("dead-end"));
  EXPECT_EQ(as_json(explore_depot(script, {.threads = 3})), alone);
}

TEST(Explore, BlamesTheTestOfAWrongCount) {
  const std::string script = changed(depot_script, "0 abort_if_not_equal 1", "0 abort_if_not_equal 2");
  const Exploration found = explore_depot(script);
  EXPECT_THAT(found.wins, IsEmpty());
  expect_proved_error(found, "cannot-win", line_of(script, "abort_if_not_equal 2"));
  EXPECT_THAT(finding_of(found, "accumulator-value").diagnostic.message, HasSubstr("globalaccum 0 never is 2"));
}

TEST(Explore, NeverSaysCannotFromASearchThatWasCutShort) {
  const std::string script = changed(depot_script, "0 abort_if_not_equal 1", "0 abort_if_not_equal 2");
  const Exploration stopped = explore_depot(script, {.should_stop = [] { return true; }});
  EXPECT_THAT(rules_of(stopped), ElementsAre("no-win-found"));
  EXPECT_FALSE(stopped.complete);

  const Exploration random = explore_depot(changed(script, "globalaccum 0 inc 1", "globalaccum 0 random 1"));
  EXPECT_THAT(rules_of(random), ElementsAre("no-win-found"));
  EXPECT_THAT(random.left_out, ElementsAre(HasSubstr("random")));
}

TEST(Explore, GivesAnErrorForAScriptThatStopsTheServerAtItsStart) {
  const std::string script = changed(depot_script, "globalaccum 0 inc 1", "globalaccum 0 inc 1\n    wm_anounce typo");
  const Exploration found = explore_depot(script);
  const Diagnostic& fault = finding_of(found, "script-unknown-action").diagnostic;
  EXPECT_EQ(fault.severity, Severity::error);
  EXPECT_EQ(fault.line, line_of(script, "wm_anounce"));
}

TEST(Explore, WinsWithAKeycardAndTakesTheFaceOfTheClosedDoorForNoPit) {
  const Exploration found =
      explore::explore_map(Map::load(source_file("tests/tools/explore/maps/keycard.map").string()), {});
  ASSERT_EQ(found.wins.size(), 1U) << as_text(found);
  EXPECT_TRUE(found.wins.front().on_foot);
  EXPECT_THAT(rules_of(found), IsEmpty()) << as_text(found);
}

TEST(Explore, GivesAnErrorForAKeyBehindItsOwnDoor) {
  MapBuilder map = depot();
  map.entity("func_door", {{"targetname", "vault"}, {"key", "-1"}}, Bounds{{200, -256, 0}, {216, 256, 256}});
  map.entity("trigger_multiple", {{"scriptname", "key"}}, Bounds{{440, 200, 0}, {500, 256, 64}});
  const std::string script =
      std::string(depot_script) + "key\n{\n  activate\n  {\n    setstate vault invisible\n  }\n}\n";
  const Exploration found = explore_depot(script, {}, map);
  EXPECT_EQ(finding_of(found, "unreachable-objective").diagnostic.severity, Severity::error) << as_text(found);
}

TEST(Explore, KnowsThatALiftLoopsByItselfAndAdmitsThatItCannotRideIt) {
  const Exploration found =
      explore::explore_map(Map::load(source_file("tests/tools/explore/maps/lift.map").string()), {});
  EXPECT_THAT(rules_of(found), ElementsAre("unreachable-objective")) << as_text(found);
  EXPECT_THAT(finding_of(found, "unreachable-objective").diagnostic.message, HasSubstr("no rides on a script_mover"));
}

TEST(Explore, FindsADeedThatIsNeverUndone) {
  const std::string script = changed(depot_script, "globalaccum 1 set 0", "remove");
  EXPECT_THAT(rules_of(explore_depot(script)), IsEmpty())
      << "the generator's accumulator stays set, so the round is still won";
  const std::string broken =
      changed(depot_script, "globalaccum 1 set 0", "globalaccum 1 set 0\n    globalaccum 0 set 5");
  EXPECT_THAT(expect_proved_error(explore_depot(broken), "dead-end", line_of(broken, "0 set 5")),
              ElementsAre("the Allies build the Generator", "the Axis destroy the Generator"));
}

TEST(Explore, FindsATimerThatSpoilsTheRound) {
  const std::string script =
      changed(depot_script, "wm_setwinner 0", "wm_setwinner 0\n    wait 300000\n    globalaccum 0 set 7");
  EXPECT_THAT(expect_proved_error(explore_depot(script), "dead-end", line_of(script, "0 set 7")),
              ElementsAre(HasSubstr("timer")));
}

TEST(Explore, FindsADeedThatLandsDuringAWait) {
  std::string script = changed(depot_script, "    wm_setwinner 1\n",
                               "    accum 0 abort_if_equal 1\n    accum 0 set 1\n    wait 4000\n    wm_setwinner 1\n");
  script = changed(script, "  trigger win\n", "  trigger chime\n  {\n    wait 100\n  }\n  trigger win\n");
  script = changed(script, "wm_announce \"Click\"", "trigger game_manager chime");
  const std::vector<std::string> deeds =
      expect_proved_error(explore_depot(script), "dead-end", line_of(script, "wait 100"));
  ASSERT_EQ(deeds.size(), 5U);
  EXPECT_THAT(deeds.back(), HasSubstr("waits at line " + std::to_string(line_of(script, "wait 4000"))));
}

TEST(Explore, FindsATankThatSticksIfItIsHitOnItsWay) {
  const std::string script = changed(read_file(source_file("assets/maps/crossing.script")), "accum 1 bitset 4\n",
                                     "accum 1 bitset 4\nwait 50\n");
  const Exploration found = explore::explore_map(
      Map::load(source_file("assets/maps/crossing.map").string()).with_script(script, "crossing.script"),
      {.budget = 600s});
  const std::vector<std::string> deeds = expect_proved_error(found, "dead-end", line_of(script, "wait 50\n"));
  ASSERT_FALSE(deeds.empty());
  EXPECT_THAT(deeds.back(), testing::AllOf(HasSubstr("while 'tank' moves"), HasSubstr("the Axis destroy the Tank")));
}

TEST(Explore, NamesTheGateThatNothingOpens) {
  MapBuilder map = depot();
  map.entity("func_door", {{"targetname", "vault"}, {"key", "-1"}}, Bounds{{200, -256, 0}, {216, 256, 256}});
  const Exploration found = explore_depot(depot_script, {}, map);
  ASSERT_EQ(found.wins.size(), 1U);
  EXPECT_FALSE(found.wins.front().on_foot);
  const Finding& finding = finding_of(found, "unreachable-objective");
  EXPECT_EQ(finding.diagnostic.severity, Severity::error) << as_text(found);
  EXPECT_THAT(finding.diagnostic.message, testing::AllOf(HasSubstr("the Documents"), HasSubstr("vault")));
}

TEST(Explore, FindsAnObjectiveThatCanBeSkipped) {
  const Exploration found = explore_depot(changed(depot_script, "1 abort_if_not_equal 1", "1 abort_if_greater_than 1"));
  EXPECT_THAT(finding_of(found, "skippable-objective").diagnostic.message, HasSubstr("without the Generator"));
}

TEST(Explore, FindsATeamWithNowhereToSpawn) {
  const std::string script = changed(depot_script, "wm_announce \"The gate is down\"", "setstate yard_spots invisible");
  EXPECT_THAT(expect_proved_error(explore_depot(script), "empty-spawn", line_of(script, "yard_spots")),
              ElementsAre("the Allies dynamite the Gate"));
}

TEST(Explore, FindsSpotsThatDoNotChangeHandsWithTheirArea) {
  MapBuilder map = depot();
  map.entity("team_WOLF_objective",
             {{"origin", "400 200 64"}, {"description", "The Office"}, {"spawnflags", "1"}, {"targetname", "office"}});
  map.entity("team_CTF_redspawn", {{"origin", "400 200 24"}, {"spawnflags", "2"}});
  const std::string script = changed(depot_script, "wm_announce \"The gate is down\"", "alertentity office");
  const Exploration found = explore_depot(script, {.replays = false}, map);
  EXPECT_THAT(rules_of(found), UnorderedElementsAre("empty-spawn", "enemy-spawn"));
  EXPECT_EQ(finding_of(found, "enemy-spawn").diagnostic.line, line_of(script, "alertentity office"));
}

TEST(Explore, FindsAFaultThatOnlyOneOrderReaches) {
  std::string script =
      changed(depot_script, "wm_announce \"Click\"", "remove\n  }\n  trigger ring\n  {\n    wm_announce \"Ring\"");
  script = changed(script, "wm_announce \"The gate is down\"", "trigger lever ring");
  const Exploration found = explore_depot(script);
  ASSERT_EQ(found.findings.size(), 1U) << as_text(found);
  const Finding& fault = found.findings.front();
  EXPECT_EQ(fault.diagnostic.line, line_of(script, "trigger lever ring"));
  const explore::Walkthrough shown = fault.walkthrough.value_or(explore::Walkthrough{});
  EXPECT_THAT(texts_of(shown), ElementsAre(HasSubstr("'lever'"), "the Allies dynamite the Gate"));
  EXPECT_TRUE(shown.replayed) << shown.replay_failure;
}

TEST(Explore, ReportsTheFirstOfAChainOfUnreachedHandlersUnlessItIsIgnored) {
  const std::string script =
      changed(depot_script, "  activate\n",
              "  trigger one\n  {\n    trigger self two\n  }\n  trigger two\n  {\n    remove\n  }\n  activate\n");
  const Exploration found = explore_depot(script, {.replays = false});
  EXPECT_THAT(rules_of(found), ElementsAre("unreached-handler"));
  EXPECT_EQ(finding_of(found, "unreached-handler").diagnostic.line, line_of(script, "trigger one"));
  EXPECT_EQ(found.handlers_total - found.handlers_reached, 2U);

  const Exploration ignored = explore_depot(
      changed(script, "trigger one", "trigger one // gentity-ignore: unreached-handler"), {.replays = false});
  EXPECT_THAT(rules_of(ignored), IsEmpty());
  EXPECT_EQ(ignored.suppressed, 1U);
}

TEST(Explore, GivesAModsClassItsDeeds) {
  const LuaMod mod{"crates.lua", R"(mod.class("func_crate", {
    shape = "brush",
    fields = { lives = 2 },
    spawn = function(self) self.health = 10 self.damageable = true end,
    die = function(self)
      self.lives = self.lives - 1
      self.health = 10
      if self.lives == 0 then self:fire_targets() end
    end,
  }))"};
  MapBuilder map = depot();
  map.entity("func_crate", {{"target", "finish"}}, Bounds{{-300, -256, 0}, {-260, -216, 40}});
  map.entity("target_script_trigger", {{"targetname", "finish"}, {"scriptname", "finish"}, {"target", "run"}});
  const Exploration found =
      explore_depot("finish\n{\n  trigger run\n  {\n    wm_setwinner 1\n    wm_endround\n  }\n}\n",
                    {.level = {.lua_mods = {mod}}, .replays = false}, map);
  ASSERT_EQ(found.wins.size(), 1U) << as_text(found);
  EXPECT_THAT(texts_of(found.wins.front().walkthrough),
              ElementsAre(HasSubstr("destroy the func_crate"), HasSubstr("destroy the func_crate")));
}

}  // namespace
}  // namespace gentity::test
