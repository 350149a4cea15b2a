// Bots in map tests.
#include "tools/test/map_test_fixture.hpp"

namespace gentity::test {
namespace {

TEST_F(MapTests, BotsJoinTheirSidesPlayAndComeAlongToANewLevel) {
  expect_pass(run(R"(
test("bots", function()
  local bots = add_bots(2, { team = "attackers", skill = 5 })
  local guard = add_bots(1)[1]
  expect_equal(#bots, 2)
  expect_equal(bots[2].team, "allies")
  expect_equal(guard.team, "axis")
  guard:leave()
  for _ = 1, 2 do
    local bot = level.player(0)
    local start = bot.origin
    expect(function() return bot.origin:distance(start) > 200 end, "the bot to set out", 20000)
    expect(bot:doing() ~= "out")
    restart()
  end
end))",
                  {"--record-all"}));
  EXPECT_EQ(run_gentity({"replay", scratch.file("out/t.bots.rec")}).status, 0);
}

TEST_F(MapTests, BotsRefuseDeedsAndWrongChoices) {
  expect_failures({{"add_bots(1)[1]:plant('gate')", "a bot chooses its own deeds"},
                   {"join():doing()", "only a bot"},
                   {"add_bots(1, { skill = 6 })", "skill"},
                   {"add_bots(1, { team = 'green' })", "a side is red"},
                   {"add_bots(0)", "the number of bots"}});
}

}  // namespace
}  // namespace gentity::test
