// OpenArena's warm-up and tournament in `gentity test`, where there is no server to restart the level.
#include "map_test_fixture.hpp"

namespace gentity::test {
namespace {

std::string duel_floor() {
  return "map([[" + source_file("assets/tests/floor.map").string() + R"(]], {
  game = "arena",
  settings = { g_gametype = 1, g_warmup = 3, fraglimit = 1 },
  entities = {
    { classname = "info_player_deathmatch", origin = vec(-896, 400, 24) },
    { classname = "info_player_deathmatch", origin = vec(-896, 600, 24) },
    { classname = "info_player_deathmatch", origin = vec(-600, 600, 24) },
  },
})
)";
}

TEST_F(MapTests, ATournamentIsPlayedThroughTwoDuelsAndReplays) {
  expect_pass(run(duel_floor() + R"(
test("duels", function()
  local ann = join { name = "Ann" }
  wait(100)
  local bob, cy = join { name = "Bob" }, join { name = "Cy" }
  wait(100)
  next_round()
  bob:hurt(1000, { attacker = ann })
  expect_winner("Ann")
  next_round()
  expect_equal(bob.team, "spectator")
  expect_equal(arena.duel_wins(ann), 1)
  ann:hurt(1000, { attacker = cy })
  expect_winner("Cy")
end))",
                  {"--record-all"}));
  EXPECT_THAT(run_gentity({"replay", scratch.file("out/t.duels.rec")}).out, HasSubstr("Verified"));
}

TEST_F(MapTests, AWarmUpThatLacksItsPlayersIsNotWaitedForForEver) {
  const Finished finished = run(duel_floor() + "test('alone', function() join() wait(100) next_round() end)");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("too few play"));
}

}  // namespace
}  // namespace gentity::test
