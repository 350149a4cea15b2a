// Votes that pass and fail, a kick whose subject leaves, and a team's vote for its leader.
#include "quirks.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

TEST(StockMatch, APassedVote) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = R"(
{"settings":{"seconds":16}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":500,"client":3}
{"t":1000,"client":0,"command":"callvote timelimit 15"}
{"t":1200,"client":1,"command":"vote no"}
{"t":1500,"client":1,"command":"vote yes"}
{"t":1700,"client":0,"command":"kill"}
{"t":2000,"client":2,"command":"vote yes"}
{"t":4000,"client":0,"cmd":{"buttons":1}}
{"t":4100,"client":0,"cmd":{"buttons":0}}
{"t":6000,"client":3,"command":"callvote map_restart"}
{"t":6100,"client":0,"command":"vote yes"}
{"t":6200,"client":1,"command":"vote yes"}
)",
                     .reaches = {"configstring 11 1", "configstring 10 3", "Vote passed", "timelimit changed to 15",
                                 "Vote passed", "configstring 5 ", "ShutdownGame", "ClientBegin: 3"},
                     .except = {{"configstring (9|10|11): stock .*, ours nothing",
                                 "clients show these only while a vote is open", 14'000ms}}});
}

TEST(StockMatch, AFailedVote) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = R"(
{"settings":{"seconds":34}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":1000,"client":0,"command":"callvote timelimit 0"}
{"t":1200,"client":0,"command":"callvote fraglimit 5"}
{"t":1500,"client":1,"command":"vote no"}
{"t":2000,"client":1,"command":"callvote clientkick 2"}
{"t":2500,"client":2,"leave":true}
{"t":3000,"client":0,"command":"callvote g_doWarmup 1"}
)",
                     .reaches = {"configstring 8 1200", "Vote failed", "Kick p2", "ClientDisconnect: 2",
                                 "configstring 8 3000", "33000 .*Vote failed"}});
}

TEST(StockMatch, ATeamVoteAndACustomVote) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = R"(
{"settings":{"seconds":8,"cvars":{"g_gametype":3,"g_teamAutoJoin":1,"g_voteNames":"/custom/"}}}
{"t":500,"client":0}
{"t":500,"client":1}
{"t":500,"client":2}
{"t":500,"client":3}
{"t":1000,"client":0,"command":"callteamvote leader 2"}
{"t":1000,"client":1,"command":"callteamvote leader"}
{"t":1500,"client":2,"command":"teamvote yes"}
{"t":1500,"client":3,"command":"teamvote no"}
{"t":3000,"client":0,"command":"callvote custom fast"}
{"t":3100,"client":1,"command":"vote yes"}
{"t":3200,"client":2,"command":"vote yes"}
)",
       .reaches = {"customvotes fast", "Team vote failed", "Team vote passed", "Vote passed", "g_speed changed to 500"},
       .except = {{R"((player \d|entity \d player) eFlags: stock (524292, ours 4|540676, ours 16388)$)",
                   "a team voter's flag is past the bits that are sent"},
                  {R"(player \d speed: stock 320)", "the stock game learns of a changed setting one frame late", 6350ms,
                   6350ms}},
       .files = {
           {"votecustom.cfg", "{\nvotecommand \"fast\"\ndisplayname \"Faster?\"\ncommand \"g_speed 500\"\n}\n"}}});
}

}  // namespace
}  // namespace gentity::test
