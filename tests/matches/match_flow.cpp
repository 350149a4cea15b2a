// The warm-up, the tournament, joining and leaving, and the players' commands.
#include "quirks.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

// 0 beats 1, who goes to the back. 2 comes in, and leaves while behind. 3 comes in, and gives up.
TEST(StockMatch, Tournament) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":24,"cvars":{"g_gametype":1,"fraglimit":2,"g_warmup":2}}}
{"t":500,"client":0}
{"t":700,"client":1}
{"t":800,"client":2}
{"t":900,"client":3}
{"t":1000,"client":2,"command":"say behind you"}
{"t":1000,"client":0,"command":"say good luck"}
{"t":1100,"client":3,"command":"tell 0 left"}
{"t":1200,"client":1,"command":"kill"}
{"t":1300,"client":2,"command":"team free"}
{"t":1400,"client":3,"command":"score"}
{"t":3000,"client":0,"place":[-560,768,25],"give":{"railgun":20},"cmd":{"weapon":"railgun"}}
{"t":3000,"client":1,"place":[-440,768,25],"health":90}
{"t":5500,"client":0,"cmd":{"buttons":1}}
{"t":6500,"client":1,"place":[-440,768,25],"health":90}
{"t":7500,"client":0,"cmd":{"buttons":0}}
{"t":9000,"client":0,"cmd":{"buttons":4}}
{"t":9000,"client":1,"cmd":{"buttons":4}}
{"t":9000,"client":2,"cmd":{"buttons":4}}
{"t":9000,"client":3,"cmd":{"buttons":4}}
{"t":9500,"client":0,"cmd":{"buttons":0}}
{"t":9500,"client":1,"cmd":{"buttons":0}}
{"t":9500,"client":2,"cmd":{"buttons":0}}
{"t":9500,"client":3,"cmd":{"buttons":0}}
{"t":17000,"client":2,"leave":true}
{"t":20000,"client":3,"command":"team s"}
)",
       .reaches = {"Warmup:", "configstring 5 1750", "ShutdownGame", "Exit: Fraglimit", R"(Changed: 0 .*\\w\\1\\l\\0)",
                   R"(Changed: 1 .*\\t\\3.*\\w\\0\\l\\1)", R"(Changed: 2 .*\\t\\0)", "ClientDisconnect: 2",
                   R"(Changed: 0 .*\\w\\2)", R"(Changed: 3 .*\\t\\0)", R"(Changed: 3 .*\\t\\3.*\\l\\1)",
                   R"(Changed: 1 .*\\t\\0)", "ShutdownGame"},
       .except = {quirk::connection_announced_early(),
                  quirk::intermission_outlasts_restart(),
                  quirk::no_lag_notice(),
                  {"player . (stats.6|weapon)|entity 1 player weapon|command (scores|elimination)",
                   "the stock game runs its intermission once more as it moves the loser, in the level's last frame",
                   13000ms, 13000ms},
                  {"log ClientUserinfoChanged: stock nothing", "the loss that a `team` command costs is shown at once",
                   20050ms, 20050ms}}});
}

TEST(StockMatch, TournamentWithoutACountdown) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "aggressor",
       .script = R"(
{"settings":{"seconds":5,"cvars":{"g_gametype":1,"g_warmup":1}}}
{"t":500,"client":0}
{"t":1000,"client":1}
{"t":1200,"client":2,"command":"team follow1"}
{"t":1500,"client":1,"command":"kill"}
{"t":2000,"client":1,"leave":true}
{"t":3000,"client":1}
{"t":3500,"client":0,"command":"kill"}
)",
       .reaches = {"Warmup:", "PlayerScore: 1", "ClientDisconnect: 1", "Warmup:", "Restored", "PlayerScore: 0"},
       .except = {
           quirk::connection_announced_early(),
           quirk::follower_has_the_followed_row(),
           {"configstring 7", "the stock game takes a follower's copy of a score for the second place's", 2050ms,
            3000ms},
           {"entity 1 player eventParm", "in the stock game a newcomer inherits this from whoever had the slot"}}});
}

// The countdown loses its players, begins again, is started over by a new length, and ends.
TEST(StockMatch, WarmUp) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_ctf4ish",
       .script = R"(
{"settings":{"seconds":11,"cvars":{"g_gametype":4,"g_doWarmup":1,"g_warmup":4,"timelimit":1}}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":600,"client":0,"command":"team red"}
{"t":700,"client":1,"command":"team red"}
{"t":1000,"client":2,"command":"team blue"}
{"t":1500,"client":2,"leave":true}
{"t":1900,"client":2}
{"t":2000,"client":2,"command":"team blue"}
{"t":2100,"client":0,"place":[-1900,-2,1560],"give":{"railgun":5},"cmd":{"weapon":"railgun"}}
{"t":2100,"client":2,"place":[-1700,-2,1560],"health":50}
{"t":3500,"client":0,"cmd":{"buttons":1}}
{"t":3550,"client":0,"cmd":{"buttons":0}}
{"t":4000,"set":{"g_warmup":3}}
{"t":8000,"client":0,"place":[-1900,-2,1560],"give":{"railgun":5},"cmd":{"weapon":"railgun"}}
{"t":8000,"client":2,"place":[-1700,-2,1560],"health":50}
{"t":10000,"client":0,"cmd":{"buttons":1}}
)",
       .reaches = {"Warmup:", "configstring 5 4050", "Warmup:", "configstring 5 5050", "Kill: 0 2",
                   "configstring 5 6050", "ShutdownGame", "Kill: 0 2", "PlayerScore: 0 1", "Challenge: 0 208"},
       .except = {
           quirk::connection_announced_early(),
           quirk::rejoiner_is_shown_while_loading(),
           {"entity 2 player", "in the stock game a newcomer inherits what was left in the slot", 1950ms, 2000ms}}});
}

TEST(StockMatch, DelayedRestart) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = R"(
{"settings":{"seconds":8,"cvars":{"g_music":"other.ogg"}}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":1000,"console":"map_restart"}
{"t":2000,"client":1,"command":"kill"}
{"t":3000,"console":"map_restart 1"}
)",
                     .reaches = {"configstring 2 other.ogg", "configstring 5 6", "PlayerScore", "ShutdownGame"}});
}

// A score follows its owner to the other team and over a reconnect. Then the teams are shuffled.
TEST(StockMatch, TeamsLeadersAndStoredScores) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":13,"cvars":{"g_gametype":3,"g_teamForceBalance":1}}}
{"t":500,"client":0,"command":"team red"}
{"t":500,"client":1,"command":"team red"}
{"t":500,"client":2,"command":"team red"}
{"t":500,"client":3,"command":"team blue"}
{"t":600,"client":1,"place":[-560,768,25]}
{"t":600,"client":3,"place":[-500,768,25],"health":1}
{"t":3500,"client":1,"cmd":{"buttons":1}}
{"t":3550,"client":1,"cmd":{"buttons":0}}
{"t":4000,"client":0,"command":"teamtask 2"}
{"t":6000,"client":1,"command":"team blue"}
{"t":6500,"client":1,"leave":true}
{"t":6550,"client":1,"command":"team free"}
{"t":7500,"client":2,"command":"team free"}
{"t":8000,"console":"forceteam 2 blue"}
{"t":8500,"client":0,"command":"callvote shuffle"}
{"t":8600,"client":1,"command":"vote yes"}
{"t":8600,"client":3,"command":"vote yes"}
)",
       .reaches = {R"(Changed: 0 .*\\tl\\1)", "too many players", "Kill: 1 3", R"(\\tt\\2)", "Playerstore: Stored",
                   "Restored", "ClientDisconnect: 1", "Restored", R"(Changed: 2 .*\\t\\2)", "ShutdownGame"},
       .except = {
           quirk::rejoiner_is_shown_while_loading(),
           quirk::vote_outlasts_restart(12200ms),
           {"log ", "the stock game's lines for the deal come after the vote's frame", 12200ms, 12200ms},
           {"configstring 547 tl", "a leader who is dealt to the other team leads no more, or it would have two",
            12200ms},
           {"", "a passed vote deals the teams in its own frame, and not just after it", 11700ms, 11700ms},
           {"command scores to 2", "the stock game gives a stored accuracy to client 0, and not to its owner"}}});
}

TEST(StockMatch, PlayersCommands) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oasago2",
                     .script = R"(
{"settings":{"seconds":9,"cvars":{"g_gametype":4,"g_teamAutoJoin":1}}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":600,"client":3,"command":"team s"}
{"t":1000,"client":0,"command":"vsay hello"}
{"t":1000,"client":1,"command":"vosay_team help"}
{"t":1000,"client":2,"command":"vtell 0 yes"}
{"t":2000,"client":0,"command":"gc 2 3"}
{"t":2000,"client":1,"command":"gc 0 6"}
{"t":2000,"client":2,"command":"vtaunt"}
{"t":2000,"client":3,"command":"teamtask 1"}
{"t":3000,"client":0,"cmd":{"buttons":1}}
{"t":3500,"client":0,"cmd":{"buttons":0}}
{"t":4000,"client":0,"command":"acc"}
{"t":4000,"client":1,"command":"notarget"}
{"t":4000,"client":2,"command":"freespectator"}
{"t":4000,"client":3,"command":"score"}
{"t":6000,"client":3,"command":"team scoreboard"}
{"t":6100,"client":3,"cmd":{"forward":127}}
)",
                     .reaches = {"vchat 0 0 50 hello", "vtchat 1 1 53 help", "log vtell:", "cover me", "report",
                                 "accs [1-9]", "to 3 scores 4", R"(n\\scoreboard)"},
                     .except = {quirk::new_leader_shown(),
                                {"announcement to .: stock print p3.7 renamed",
                                 "only the scoreboard has that name, so nobody can chat under it"}}});
}

TEST(StockMatch, InactivityAndThePlayerLimit) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":14,"cvars":{"g_inactivity":11,"g_maxGameClients":2}}}
{"t":500,"client":0}
{"t":500,"client":1,"cmd":{"up":-127}}
{"t":600,"client":2}
{"t":700,"client":2,"command":"team free"}
{"t":5000,"client":0,"cmd":{"yaw":90}}
{"t":13000,"client":2,"command":"team free"}
)",
       .reaches = {R"(Changed: 2 .*\\t\\3)", "to 0 cp .*inactivity", "ClientDisconnect: 0", R"(Changed: 2 .*\\t\\0)"},
       .except = {quirk::connection_announced_early(),
                  {"player [01]|entity (0|14[56])",
                   "the client is dropped as this frame ends, and not as the next begins", 11550ms, 11550ms},
                  {"command scores to 2",
                   "the stock game sends a death's scores to those who would follow client 0, and follow nobody"}}});
}

TEST(StockMatch, SpreesAndTheMessageOfTheDay) {
  NEEDS_OPENARENA();
  std::string script = R"(
{"settings":{"seconds":10,"cvars":{"g_sprees":"runs.dat","g_spreeDiv":2,"g_altExcellent":1}}}
{"t":500,"client":0,"place":[-560,768,25]}
{"t":500,"client":1}
)";
  for (int time = 3500; time < 9500; time += 1000) {
    const std::string start = R"({"t":)" + std::to_string(time);
    script += start + R"(,"client":1,"place":[-520,768,25],"health":1})" + '\n';
    script += start + R"(,"client":0,"cmd":{"buttons":1}})" + '\n';
    script += R"({"t":)" + std::to_string(time + 50) + R"(,"client":0,"cmd":{"buttons":0}})" + '\n';
  }
  expect_same_match({.map = "oa_dm1",
                     .script = script,
                     .reaches = {"Welcome", "cp .p1 fell 2 times", "p0 has 2", "2 at once", "p0 is at 4",
                                 "3 or more: 4", "p0 is at 6"},
                     .files = {{"motd.cfg", "Welcome\r\n"}, {"runs.dat", R"(
[kspree]
level = 1
printpos = 2
message = [n] has [k]
sound = sound/feedback/excellent.wav
[kspree]
level = 2
printpos = 2
message = [n] is at [k]
sound = sound/feedback/impressive.wav
[dspree]
level = 1
printpos = 1
message = [n] fell [k] times
sound = sound/feedback/humiliation.wav
[mkill]
kills = 2
message = [k] at once by [n]
sound = sound/feedback/excellent.wav
[mkill]
kills = 3
message = 3 or more: [k] by [n]
sound = sound/feedback/excellent.wav
)"}}});
}

}  // namespace
}  // namespace gentity::test
