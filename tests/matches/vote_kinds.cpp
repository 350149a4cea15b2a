// Each kind of vote, among five players.
#include <fmt/core.h>

#include "stock_match.hpp"

namespace gentity::test {
namespace {

/// From 1000 ms on, the clients type these commands, 200 ms apart.
std::string five_voters(std::string_view settings, const std::vector<std::pair<int, std::string>>& commands) {
  std::string script = fmt::format("{{\"settings\":{}}}\n", settings);
  for (int client = 0; client < 5; ++client) script += fmt::format("{{\"t\":500,\"client\":{}}}\n", client);
  for (int time = 800; const auto& [client, command] : commands) {
    script += fmt::format("{{\"t\":{},\"client\":{},\"command\":\"{}\"}}\n", time += 200, client, command);
  }
  return script;
}

MeantDifference closed_vote_lingers(Time from) {
  return {"configstring (9|10|11):", "clients do not read a closed vote's question and counts", from};
}

TEST(StockMatch, ALightVotePassesWhenTimeIsUp) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm3",
                     .script = five_voters(R"({"seconds":35,"frame_ms":100,"cvars":{"dmflags":512}})",
                                           {{0, "callvote fraglimit 7"}, {1, "vote yes"}, {2, "vote no"}}),
                     .reaches = {"^34\\d+ console fraglimit"}});
}

TEST(StockMatch, AVoteForARestartCountsDown) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm3",
       .script = five_voters(R"({"seconds":11})", {{0, "callvote map_restart"}, {1, "vote yes"}, {2, "vote y"}}),
       .reaches = {"configstring 5 9500", "ShutdownGame"},
       .except = {closed_vote_lingers(10s)}});
}

TEST(StockMatch, AVoteKicksByName) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm3",
       .script = five_voters(R"({"seconds":6})", {{0, "callvote kick p4"}, {1, "vote yes"}, {2, "vote yes"}}),
       .reaches = {"ClientDisconnect: 4"},
       .except = {
           closed_vote_lingers(4550ms),
           {"player 4|entity", "we kick before the frame is shown, and the stock server after it", 4500ms, 4500ms}}});
}

TEST(StockMatch, ASecondVoteCarriesOutTheFirstAtOnce) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm3",
                     .script = five_voters(R"({"seconds":7})", {{0, "callvote g_doWarmup 1"},
                                                                {1, "vote yes"},
                                                                {2, "vote yes"},
                                                                {3, "callvote nextmap"},
                                                                {1, "vote yes"},
                                                                {2, "vote yes"}}),
                     .reaches = {"^1700 console g_doWarmup", "vstr nextmap", "log Warmup"},
                     .except = {closed_vote_lingers(5600ms)}});
}

TEST(StockMatch, AVoteForAnotherGameTypeLoadsTheMap) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm3",
       .script = five_voters(R"({"seconds":12})", {{0, "callvote g_gametype 4"}, {1, "vote yes"}, {2, "vote yes"}}),
       .reaches = {"console g_gametype 4", "configstring 5 9500"}});
}

TEST(StockMatch, VotesAreRefusedAndBallotsChanged) {
  NEEDS_OPENARENA();
  const std::vector<std::pair<int, std::string>> commands{{0, "callvote timelimit 0"},
                                                          {0, "callvote g_gametype 2"},
                                                          {0, "callvote map nowhere"},
                                                          {0, "callvote banana"},
                                                          {0, "vote yes"},
                                                          {4, "team s"},
                                                          {4, "callvote fraglimit 3"},
                                                          {0, "callvote fraglimit 3"},
                                                          {4, "vote yes"},
                                                          {1, "vote no"},
                                                          {1, "vote yes"},
                                                          {1, "vote no"},
                                                          {2, "vote no"},
                                                          {0, "callvote fraglimit 4"}};
  expect_same_match({.map = "oa_dm3",
                     .script = five_voters(R"({"seconds":5,"cvars":{"g_maxVotes":1}})", commands),
                     .reaches = {"^2450 configstring 8 2400", "configstring 10 2", "Vote failed"}});
}

}  // namespace
}  // namespace gentity::test
