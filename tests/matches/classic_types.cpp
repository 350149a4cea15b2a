// Free for all, team deathmatch and capture the flag, each through scoring and the intermission to the next match.
#include "quirks.hpp"
#include "script_lines.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

TEST(StockMatch, FreeForAll) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":14,"cvars":{"fraglimit":2}}}
{"t":500,"client":0,"place":[-560,768,25],"give":{"railgun":20},"cmd":{"weapon":"railgun"}}
{"t":500,"client":1,"place":[-440,768,25],"health":90}
{"t":1500,"client":0,"cmd":{"buttons":1}}
{"t":2000,"client":0,"command":"say one down"}
{"t":2500,"client":1,"place":[-440,768,25],"health":90}
{"t":3500,"client":0,"cmd":{"buttons":0}}
{"t":6000,"client":0,"cmd":{"buttons":1}}
{"t":6500,"client":1,"cmd":{"buttons":1}}
{"t":7000,"client":0,"cmd":{"buttons":0}}
{"t":7000,"client":1,"cmd":{"buttons":0}}
)",
       .reaches = {"Kill: 0 1", "say: p0", "Kill: 0 1", "Exit: Fraglimit", "ShutdownGame", "ClientBegin: 1"},
       .except = {quirk::scores_cleared_early(), quirk::intermission_outlasts_restart()}});
}

// Our server could find the installed game's sprees, which the stock side does not have.
TEST(StockMatch, AFifthKillIsNoSpreeWithoutAFile) {
  NEEDS_OPENARENA();
  std::string script = script_line(500, 0) + script_line(500, 1);
  for (int time = 1000; time < 2500; time += 300) script += kill_at(time, 0, 1, {-560, 768, 25});
  expect_same_match({.map = "oa_dm1", .script = script, .reaches = {"PlayerScore: 0 5"}});
}

TEST(StockMatch, TeamDeathmatch) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":14,"cvars":{"g_gametype":3,"fraglimit":2}}}
{"t":500,"client":0,"command":"team red"}
{"t":500,"client":1,"command":"team blue"}
{"t":500,"client":2}
{"t":600,"client":0,"place":[-560,768,25],"give":{"railgun":20},"cmd":{"weapon":"railgun"}}
{"t":600,"client":1,"place":[-440,768,25],"health":90}
{"t":1000,"client":2,"command":"follow 0"}
{"t":1500,"client":0,"cmd":{"buttons":1}}
{"t":2000,"client":1,"command":"say_team help"}
{"t":2500,"client":1,"place":[-440,768,25],"health":90}
{"t":3500,"client":0,"cmd":{"buttons":0}}
{"t":6000,"client":2,"leave":true}
{"t":6000,"client":0,"cmd":{"buttons":1}}
{"t":6500,"client":1,"cmd":{"buttons":1}}
{"t":7000,"client":0,"cmd":{"buttons":0}}
{"t":7000,"client":1,"cmd":{"buttons":0}}
)",
       .reaches = {"Kill: 0 1", "sayteam: p1", "Exit: Fraglimit", "red:2  blue:0", "ShutdownGame", "ClientBegin: 1"},
       .except = {quirk::follower_has_the_followed_row(), quirk::round_clock_stands_in_the_intermission(6050ms),
                  quirk::follower_keeps_the_followed_state(2, 4000ms), quirk::scores_cleared_early(),
                  quirk::intermission_outlasts_restart()}});
}

// Blue takes the red flag, is killed and drops it, and red returns it. Blue then captures twice.
TEST(StockMatch, CaptureTheFlag) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_ctf4ish",
                     .script = R"(
{"settings":{"seconds":18,"cvars":{"g_gametype":4,"g_teamAutoJoin":1,"capturelimit":2}}}
{"t":500,"client":0,"place":[-1700,-2,1560],"angles":[0,180,0],"cmd":{"forward":127}}
{"t":500,"client":1,"place":[-1900,-2,1560],"give":{"railgun":5},"cmd":{"weapon":"railgun"}}
{"t":900,"client":0,"cmd":{"forward":0}}
{"t":1500,"client":0,"place":[-1700,-2,1560],"health":50}
{"t":2000,"client":1,"cmd":{"buttons":1}}
{"t":2050,"client":1,"cmd":{"buttons":0}}
{"t":4000,"client":1,"place":[-1576,121,1300]}
{"t":6000,"client":0,"place":[-1792,-2,1560]}
{"t":7000,"client":0,"place":[1792,-2,1560]}
{"t":8000,"client":0,"place":[-1792,-2,1560]}
{"t":9000,"client":0,"place":[1792,-2,1560]}
{"t":11000,"client":0,"cmd":{"buttons":1}}
{"t":11000,"client":1,"cmd":{"buttons":1}}
{"t":11500,"client":0,"cmd":{"buttons":0}}
{"t":11500,"client":1,"cmd":{"buttons":0}}
)",
                     .reaches = {"CTF: 0 1 0", "CTF: 1 . 3", "CTF: .* 2:", "CTF: 0 . 1", "CTF: 0 . 1",
                                 "Exit: Capturelimit", "ShutdownGame"},
                     .except = {quirk::scores_cleared_early(), quirk::intermission_outlasts_restart()}});
}

}  // namespace
}  // namespace gentity::test
