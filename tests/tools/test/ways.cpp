// Map tests whose players need a way to their deeds, by teleport and on foot.
#include <regex>

#include "map_test_fixture.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"

namespace gentity::test {
namespace {

/// The parameter says whether the tests are played with `--walk`.
class Travelling : public MapTests, public testing::WithParamInterface<bool> {
 protected:
  static Arguments travel(Arguments more = {}) {
    if (GetParam()) more.emplace_back("--walk");
    return more;
  }
  static Arguments on_the_crossing() { return travel({"--map", source_file("assets/maps/crossing.map")}); }
};

INSTANTIATE_TEST_SUITE_P(Players, Travelling, testing::Bool(),
                         [](const auto& walks) { return walks.param ? "OnFoot" : "ByTeleport"; });

TEST_P(Travelling, TheShippedTestsPass) {
  expect_pass(run_file(source_file("assets/tests/demo.lua"),
                       travel({source_file("assets/tests/arena.lua"), source_file("assets/tests/crossing.lua")})));
}

TEST_P(Travelling, ADeedBehindAGateFailsAndSaysWhatIsInTheWay) {
  expect_failures({{"join():pick_up('code_book')", "no way from the Allied spawn to the Code Book: "},
                   {"join():pick_up('code_book')", "grant_jump(vec("},
                   {"join():walk_to('code_book')", "no way"},
                   {"local p = join() p:go_to('code_book') p:touch('radio')", "no way from (2"},
                   {"local p = join() p:command('kill') p:touch('code_book')", "no way from the Allied spawn"},
                   {"grant_jump({1800, 0, 24}, {1500, 300, 24}) join():pick_up('code_book')", "no way"},
                   {"expect_spawn('allies', 'The Mill', 0)", "it is 'The Camp'"},
                   {"join():respawn('The Fort')", "the player appeared at 'The Camp'"}},
                  on_the_crossing());
}

TEST_P(Travelling, ATeleportOrAGrantedJumpGetsPastAGate) {
  expect_pass(run(R"(
test("go_to", function()
  local able = join()
  able:go_to(vec(1800, 0, 24))
  able:pick_up("code_book")
end)
test("two jumps in a row", function()
  expect_reachable("axis", "code_book", 0)
  expect_unreachable("allies", "code_book", 0)
  grant_jump(vec(1800, -300, 24), vec(1550, -300, 24))
  grant_jump(vec(1550, 300, 24), vec(1800, 0, 24))
  expect_reachable("allies", "code_book", 0)
  local able = join()
  able:pick_up("code_book")
  able:touch("radio")
  expect_winner("allies")
end))",
                  on_the_crossing()));
}

TEST_P(Travelling, SpawnsFollowTheFlag) {
  expect_pass(run(R"(test("a", function()
  local able = join()
  expect_spawn("allies", "the camp", 0)
  able:touch("mill_flag")
  expect_spawn("allies", "The Mill")
  able:respawn()
  expect(able.origin.x > -1200, "Able at the mill")
  able:respawn("The Camp")
  expect(able.origin.x < -2000, "Able in the camp")
end))",
                  on_the_crossing()));
}

TEST_P(Travelling, EachWeaponDestroysWhatItCan) {
  expect_pass(run(R"(
local function build_nest()
  local able = join { class = "engineer" }
  able:build("nest")
  expect_objective(1, "allies", "done", 0)
  able:go_to(vec(0, 600, 24))
  return able
end
test("a gun", function()
  local glass = entity("func_explosive", vec(520, 512, 88))
  join():destroy(glass)
  expect_gone(glass, 200)
end)
test("a satchel", function()
  build_nest()
  local spy = join { team = "axis", class = "covertops" }
  spy:satchel("the gun nest", function() expect_objective(1, "allies", "done", 0) end)
  expect_objective(1, "allies", "open", 200)
  expect(spy.health >= 100, "the spy unhurt")
end)
for _, weapon in ipairs { "mp40", "panzerfaust" } do
  test("the explosives of a soldier with the " .. weapon, function()
    build_nest()
    local soldier = join { team = "axis", weapon = weapon }
    soldier:destroy("nest")
    expect_announcement("destroyed the gun nest", 0)
    expect(soldier.health >= 100, "the soldier unhurt")
  end)
end
test("dynamite", function()
  local able = join { class = "engineer" }
  able:destroy("the depot gate")
  expect_globalaccum(0, 1, 0)
  expect(able.health >= 100, "Able unhurt")
end)
test("a gun is repaired", function()
  local able = build_nest()
  local gun = entity("misc_mg42")
  gun:hurt(1000, { attacker = join { team = "axis" } })
  able:repair(gun)
  expect_event("repaired", 0)
end))",
                  travel()));
}

TEST_P(Travelling, ATankIsRepairedAndShotOnItsWay) {
  expect_pass(run(R"(test("a", function()
  local able, anton = join { class = "engineer" }, join { team = "axis", weapon = "panzerfaust" }
  able:repair("the Tank")
  able:escort("tank")
  able:set { god = true }
  local health_before_last_hit
  anton:destroy("tank", function() health_before_last_hit = entity("tank").health end)
  expect_announcement("The Tank has been damaged!", 1000)
  expect(health_before_last_hit > 0 and health_before_last_hit < 600, "a pause after the first rocket")
end))",
                  on_the_crossing()));
}

TEST_P(Travelling, AnArenaPlayerShootsADoorOpenAndRespawns) {
  MapText map;
  map.add("func_door", {{"health", "20"}, {"angle", "-1"}, {"wait", "0.1"}},
          Bounds{{-1000, -1064, 0}, {-984, -936, 128}});
  expect_pass(run(R"(test("a", function()
  local sarge = join()
  sarge:destroy("func_door")
  expect_open("func_door", 1000)
  sarge:respawn()
  expect_near(sarge.origin, vec(-2000, -2000, 24), 32)
end))",
                  travel({"--map", scratch.write("door.map", map.text())})));
}

TEST_P(Travelling, ADeedCanBeBegunOrHeldBeforeItsLastStep) {
  expect_pass(run(R"(
test("one stroke", function()
  join { class = "engineer" }:begin_building("nest")
  expect_event("build", 0)
  expect_event("decayed", 31000)
  expect_no_event("built")
end)
test("the last stroke", function()
  local held
  join { class = "engineer" }:build("nest", function()
    expect_no_event("built", 3000)
    held = level.now()
  end)
  expect(expect_event("built", 0).time - held <= 200, "the nest to stand at once")
end)
test("an escort counts", function()
  join():escort("cart")
  expect_accum("cart", 0, 1)
end))",
                  travel()));
}

/// A W:ET map with a wall across it at x 0, but for an opening between these two y.
MapText divided_yard(float from_y, float to_y) {
  MapText map;
  map.add("team_WOLF_objective", {{"origin", "-400 0 25"}, {"description", "Yard"}});
  map.add("team_CTF_bluespawn", {{"origin", "-400 0 25"}, {"spawnflags", "2"}});
  map.block({{-528, -528, 0}, {-512, 528, 256}}).block({{512, -528, 0}, {528, 528, 256}});
  map.block({{-512, -528, 0}, {512, -512, 256}}).block({{-512, 512, 0}, {512, 528, 256}});
  map.block({{0, -512, 0}, {128, from_y, 256}}).block({{0, to_y, 0}, {128, 512, 256}});
  return map;
}

TEST_P(Travelling, AGapBesideAGateIsAWayIfAPlayerFits) {
  // A player is 36 units wide, and the middles of the graph's cells are at y 16 and 48.
  const auto with_gate_up_to = [&](float y) {
    MapText map = divided_yard(-64, 48);
    map.add("func_explosive", {{"targetname", "gate"}}, Bounds{{0, -64, 0}, {128, y, 256}});
    return travel({"--map", scratch.write("gap.map", map.text()), "--game", "et"});
  };
  expect_pass(run("test('a', function() join():walk_to{400, 0, 24} end)", with_gate_up_to(0)));
  expect_failures({{"join():walk_to{400, 0, 24}", "'gate' stands"}}, with_gate_up_to(16));
}

TEST_P(Travelling, APlayerWhoIsPutOutsideTheGraphGoesOnInAStraightLine) {
  MapText map = divided_yard(0, 1);
  map.block({{-300, 200, 0}, {-100, 400, 200}});
  map.add("trigger_multiple", {{"targetname", "near"}}, Bounds{{-450, -300, 0}, {-400, -250, 64}});
  map.add("func_invisible_user", {{"targetname", "lever"}}, Bounds{{-514, -4, 40}, {-511, 4, 48}});
  const Arguments on_it = travel({"--map", scratch.write("box.map", map.text()), "--game", "et"});
  expect_pass(run(R"(
test("down from a roof", function()
  local able = join()
  able:go_to { -200, 300, 225 }
  able:touch("near")
end)
test("within a closed yard", function()
  local able = join()
  able:go_to { 200, 0, 25 }
  able:walk_to { 450, 300, 24 }
end)
test("a lever in a wall", function()
  expect_reachable("allies", "lever", 0)
  join():activate("lever")
  expect_event({ kind = "use", entity = "lever" }, 0)
end))",
                  on_it));
  expect_failures({{"local p = join() p:go_to{200, 0, 25} p:touch('near')", "no way from (200 0 "}}, on_it);
}

TEST_F(MapTests, APlayerWhoWalksIsNeverTeleportedAndTheRecordingReplays) {
  const Finished finished = run(R"(test("a", function()
  local able = join { class = "engineer" }
  local began = level.now()
  able:touch(entity("trigger_multiple", vec(768, 264, 48)))
  expect(level.now() - began > 4000, "a walk of 1,600 units to take time")
  able:plant("gate")
  expect_gone("gate")
  expect(able.health > 0, "Able to be out of the blast")
end))",
                                {"--walk", "--record-all"});
  expect_pass(finished);
  EXPECT_THAT(run_gentity({"replay", scratch.file("out/t.a.rec")}).out, HasSubstr("Verified"));
  EXPECT_THAT(run_gentity({"why", scratch.file("out/t.a.rec"), "--list", "--json"}).out, Not(HasSubstr("is placed")));
}

struct RealMap {
  const char* name;
  const char* gate;           ///< The objective that the walk-through blows first.
  const char* blamed = gate;  ///< What stands on the shortest way past it.
};

class Walkthroughs : public MapTests, public testing::WithParamInterface<RealMap> {
 protected:
  static std::string file() {
    return source_file(std::string("tests/tools/test/walkthroughs/") + GetParam().name + ".lua");
  }
  static Arguments data(Arguments more = {}) {
    more.insert(more.end(), {"--data", reference_file("data/et/pk3")});
    return more;
  }
};

TEST_P(Walkthroughs, PassByTeleportAndOnFoot) {
  NEEDS_REFERENCE_DATA();
  expect_pass(run_file(file(), data()));
  expect_pass(run_file(file(), data({"--walk"})));
}

TEST_P(Walkthroughs, FailIfTheySkipTheGate) {
  NEEDS_REFERENCE_DATA();
  // The paragraph that blows the gate is left out, and so is the truck's drive, which would stop there.
  std::string source = read_file(file());
  const std::size_t plant = source.find(fmt::format("  engineer:plant(\"{}\")", GetParam().gate));
  ASSERT_NE(plant, std::string::npos);
  source.erase(plant, source.find("\n\n", plant) - plant);
  source = std::regex_replace(source, std::regex("\n  drive_to\\(vec.*"), "");
  for (const Arguments& more : {Arguments{}, Arguments{"--walk"}}) {
    const Finished finished = run(source, data(more));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out,
                AllOf(HasSubstr("no way from "), HasSubstr(std::string(": ") + GetParam().blamed + " stands")));
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, Walkthroughs,
                         testing::Values(RealMap{"karsiah", "the Old City Door"},
                                         RealMap{"erdenberg", "The Main Entrance"},
                                         RealMap{"supply", "the Forward Bunker Gate", "the Forward spawn rear exit"}),
                         [](const auto& map) { return std::string(map.param.name); });

}  // namespace
}  // namespace gentity::test
