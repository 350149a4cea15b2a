// Mistakes that leave the round to be won, and spoil its spawns or its movers.
#include <gmock/gmock.h>

#include "findings.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view gate_is_down = "wm_announce \"The gate is down\"";

/// Expects a warning at this line that real players have replayed, and returns its message.
std::string proved_warning(const explore::Exploration& found, std::string_view rule, int line) {
  const explore::Finding& finding = finding_of(found, rule);
  EXPECT_EQ(finding.diagnostic.severity, Severity::warning) << as_text(found);
  EXPECT_EQ(finding.diagnostic.line, line) << as_text(found);
  const explore::Walkthrough shown = finding.walkthrough.value_or(explore::Walkthrough{});
  EXPECT_TRUE(shown.test_passes) << shown.replay_failure << '\n' << shown.test;
  return finding.diagnostic.message;
}

/// The depot with an office that the Axis hold. Toggling `office` gives its area and its spots to the other team.
MapBuilder depot_with_office() {
  MapBuilder map = depot();
  map.entity("team_WOLF_objective",
             {{"origin", "400 200 64"}, {"description", "The Office"}, {"spawnflags", "1"}, {"targetname", "office"}});
  map.entity("team_CTF_redspawn", {{"origin", "400 200 24"}, {"spawnflags", "2"}, {"targetname", "office"}});
  map.entity("team_CTF_bluespawn", {{"origin", "340 200 24"}, {"targetname", "office"}});
  return map;
}

TEST(ExploreSpawns, AcceptsAnAreaThatChangesHandsWithItsSpots) {
  const std::string script = changed(depot_script, gate_is_down, "alertentity office");
  EXPECT_THAT(rules_of(explore_depot(script, {.replays = false}, depot_with_office())), IsEmpty());
}

TEST(ExploreSpawns, AcceptsALeverThatSwitchesThem) {
  const std::string script = changed(depot_script, "wm_announce \"Click\"", "alertentity office\n    remove");
  EXPECT_THAT(rules_of(explore_depot(script, {.replays = false}, depot_with_office())), IsEmpty());
}

TEST(ExploreSpawns, FindsThoseThatDependOnTheOrderOfDeeds) {
  const std::string script =
      changed(depot_script, gate_is_down, "globalaccum 1 abort_if_equal 1\n    alertentity office");
  const explore::Exploration found = explore_depot(script, {}, depot_with_office());
  const explore::Finding& finding = finding_of(found, "spawn-order");
  EXPECT_THAT(finding.diagnostic.message, AllOf(HasSubstr("'The Office'"), HasSubstr("build the Generator")));
  EXPECT_TRUE(finding.walkthrough.value_or(explore::Walkthrough{}).test_passes) << as_text(found);
}

TEST(ExploreSpawns, FindsADeedThatGivesTheTeamsOwnAreaAway) {
  std::string script = changed(depot_script, gate_is_down, "alertentity office // the gate");
  script = changed(script, "wm_setwinner 0", "wm_setwinner 0\n    wait 300\n    alertentity office");
  EXPECT_EQ(proved_warning(explore_depot(script, {}, depot_with_office()), "lost-spawn", line_of(script, "the gate")),
            "the spawn area 'The Office' goes to the Axis when the Allies dynamite the Gate");
}

TEST(ExploreSpawns, FindsSpotsThatVanishFromAnAreaThatStays) {
  MapBuilder map = depot();
  map.entity("team_CTF_bluespawn", {{"origin", "-900 -60 24"}, {"spawnflags", "2"}, {"targetname", "second_row"}});
  const std::string script = changed(depot_script, gate_is_down, "setstate second_row invisible");
  EXPECT_THAT(proved_warning(explore_depot(script, {}, map), "lost-spawn", line_of(script, "second_row")),
              HasSubstr("the Allies lose the spawn spots 'second_row'"));
}

MapBuilder depot_with_shutter() {
  MapBuilder map = depot();
  map.entity("script_mover", {{"targetname", "shutter"}, {"scriptname", "shutter"}},
             Bounds{{-560, 240, 128}, {-500, 256, 192}});
  map.entity("path_corner", {{"targetname", "raised"}, {"origin", "0 0 60"}});
  return map;
}

std::string script_with_shutter(std::string_view lever) {
  return changed(depot_script, "wm_announce \"Click\"", lever) + R"(shutter
{
  trigger open
  {
    gotomarker raised 30 wait
    wm_announce "Open"
  }
  trigger rattle
  {
    wait 100
  }
}
)";
}

TEST(ExploreMovers, FindsALeverThatIsHiddenWhileItsShutterStays) {
  const std::string working = script_with_shutter("trigger shutter open");
  const std::string script = changed(working, gate_is_down, "setstate lever invisible");
  EXPECT_THAT(proved_warning(explore_depot(script, {}, depot_with_shutter()), "lost-control",
                             line_of(script, "setstate lever")),
              AllOf(HasSubstr("'lever'"), HasSubstr("'shutter'"), HasSubstr("dynamite the Gate")));

  const std::string opened = changed(working, gate_is_down, "setstate lever invisible\n    trigger shutter open");
  EXPECT_THAT(rules_of(explore_depot(opened, {.replays = false}, depot_with_shutter())),
              ElementsAre("unreached-handler"));
}

TEST(ExploreMovers, FindsAMoveWhoseHandlerIsLostToAWait) {
  const std::string script = script_with_shutter("trigger shutter open\n    wait 200\n    trigger shutter rattle");
  EXPECT_THAT(proved_warning(explore_depot(script, {}, depot_with_shutter()), "interrupted-move",
                             line_of(script, "gotomarker")),
              AllOf(HasSubstr("'trigger open'"), HasSubstr("'trigger rattle'")));
}

TEST(ExploreMovers, FindsATankThatDrivesWithoutBeingRepaired) {
  const std::string script =
      changed(read_file(source_file("assets/maps/crossing.script")), "accum 1 abort_if_bitset 4", "");
  const explore::Exploration found = explore::explore_map(
      Map::load(source_file("assets/maps/crossing.map").string()).with_script(script, "crossing.script"),
      {.budget = 600s});
  const explore::Finding& finding = finding_of(found, "skippable-objective");
  EXPECT_EQ(finding.diagnostic.message, "the Tank drives while it is broken");
  EXPECT_TRUE(finding.walkthrough.value_or(explore::Walkthrough{}).test_passes) << as_text(found);
}

}  // namespace
}  // namespace gentity::test
