// Elimination, CTF elimination and last man standing, each through every way to win a round, to the match's end.
#include "quirks.hpp"
#include "script_lines.hpp"
#include "stock_match.hpp"

namespace gentity::test {
namespace {

// Places on oasago2.
constexpr Vec3 in_the_middle{-64, 0, -160};
constexpr Vec3 near_red_flag{-1570, -1216, 48};
constexpr Vec3 at_red_flag{-1664, -1216, 48};
constexpr Vec3 at_blue_flag{1536, 1216, 48};
// Places on oa_dm1.
constexpr Vec3 in_the_hall{-560, 768, 25};
constexpr Vec3 in_the_lava{-270, 1500, -90};

/// The first round begins at 3000. One that ends at T has its respawn at T + 1050, and the next begins at T + 3000.
std::string short_rounds(int seconds, int type, std::string_view more) {
  return match_settings(
      seconds,
      fmt::format(R"("g_gametype":{},"g_teamAutoJoin":1,"elimination_warmup":3,"elimination_activewarmup":2,{})", type,
                  more));
}

/// In a team game the even clients are blue, and all but the first wait as eliminated for the respawn at 1050.
std::string joins_of(int count) {
  std::string lines;
  for (int client = 0; client < count; ++client) lines += script_line(500, client);
  return lines;
}

/// Everyone is ready to leave the intermission.
std::string all_ready(int time, int count) {
  std::string lines;
  for (int client = 0; client < count; ++client) lines += tap(time + 200 * client, client, 1);
  return lines;
}

MeantDifference joins_at_viewpoint(std::string_view client = "[1-9]", Time from = 0ms, Time until = 1s) {
  return {
      fmt::format(R"(player {0} (origin|viewangles|delta_angles|clientNum|persistant\.3|groundEntityNum)|entity {0} )",
                  client),
      "someone who joins eliminated has their own number and team, and starts at the intermission's view, where "
      "the stock game leaves them blank at (0 0 0)",
      from, until};
}

MeantDifference followers_health(Time time) {
  return {"player 0 (health|stats.0)", "a follower is shown the health of this frame, and not of the last", time, time};
}

MeantDifference followers_scores() {
  return {"command scores to 0: stock nothing",
          "the eliminated, like spectators, get the scores when their subject dies"};
}

MeantDifference respawned_in_intermission(std::string_view client, Time from, Time until = Time::max()) {
  return {fmt::format(R"(player {0} (delta_angles|health|stats\.0)|entity {0} |entity \d+ bodyque)", client),
          "the eliminated respawn for the intermission as the dead do, unseen, and leave no second corpse", from,
          until};
}

MeantDifference won_round_is_no_draw() {
  return {R"(log (CTF_)?ELIMINATION: stock [A-Z_]+: \d+ (-1 4|-1 -1 9):)",
          "the stock game logs a draw after every round that ran out of time, even one that was won"};
}

// Red wins by elimination, blue by survivors and red by health. That lead of one ends nothing. After a draw, red wins.
TEST(StockMatch, Elimination) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = short_rounds(32, 8, R"("elimination_roundtime":3,"capturelimit":2)") + joins_of(4) + tap(1500, 1, 1) +
                 script_line(1800, 2, R"("command":"kill")") + kill_at(3100, 1, 0, in_the_middle) +
                 script_line(5000, 1, R"("command":"score")") + tap(5100, 0, 1) + tap(5300, 0, 1) +
                 kill_at(5500, 1, 2, in_the_middle) + kill_at(9000, 0, 1, in_the_middle) +
                 script_line(15000, 0, R"("health":50)") + kill_at(26600, 1, 0, in_the_middle) +
                 kill_at(26800, 1, 2, in_the_middle),
       .reaches = {"Kill: 2 2 20", "ELIMINATION: 1 -1 0", "ELIMINATION: 1 1 1", "ELIMINATION: 2 2 2",
                   "ELIMINATION: 3 1 3", "ELIMINATION: 4 -1 4", "ELIMINATION: 5 1 1", "Exit: Capturelimit",
                   "red:3  blue:1"},
       .except = {joins_at_viewpoint(), followers_health(5350ms), followers_scores(), won_round_is_no_draw()}});
}

// One player practises alone, and falls into the lava. Two join too late for the pause, and one too late for the round.
TEST(StockMatch, EliminationAsPlayersComeAndGo) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = short_rounds(13, 8, R"("elimination_selfdamage":1)") + script_line(500, 0) +
                               tap(900, 0, 1) + place_at(1200, 0, in_the_lava) + script_line(3500, 1) +
                               script_line(6500, 2) + script_line(7500, 1, R"("leave":true)") +
                               script_line(9500, 0, R"("command":"team red")"),
                     .reaches = {"Kill: 1022 0 16", "ELIMINATION: 1 -1 0", "ClientBegin: 2", "ELIMINATION: 1 2 1",
                                 "ELIMINATION: 2 -1 0"},
                     .except = {joins_at_viewpoint("1", 3500ms, 4500ms),
                                joins_at_viewpoint("2", 6500ms, 8600ms),
                                joins_at_viewpoint("0", 9500ms, 10300ms),
                                {"log ClientUserinfoChanged: stock nothing|configstring 546 tl",
                                 "clients are told of a team's new leader"}}});
}

TEST(StockMatch, EliminationWithLockedSpectatorsAndFriendlyFire) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script =
           short_rounds(11, 8, R"("elimination_lockspectator":2,"elimination_selfdamage":2,"elimination_mine":5)") +
           joins_of(5) + script_line(3000, 1, R"("cmd":{"weapon":"prox"})") + kill_at(3100, 2, 0, near_red_flag) +
           tap(4000, 1, 1) + tap(5100, 0, 4) + tap(5300, 0, 1) + tap(5500, 0, 1) +
           script_line(5700, 0, R"("command":"follow 1")") + script_line(6000, 4, R"("command":"kill")") +
           kill_at(6500, 1, 2, near_red_flag),
       .reaches = {"Kill: 2 0 8", "Kill: 4 4", "ELIMINATION: 1 1 1", "ELIMINATION: 2 -1 0"},
       .except = {joins_at_viewpoint(), followers_health(5950ms), followers_scores()}});
}

// Blue captures. Red kills the carrier, returns its flag and outlives blue. Then red has more survivors.
TEST(StockMatch, CtfElimination) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = short_rounds(24, 9, R"("elimination_roundtime":3,"capturelimit":2,"elimination_activewarmup":1)") +
                 joins_of(3) + place_at(2500, 0, at_red_flag) + place_at(4000, 0, at_blue_flag) +
                 place_at(7500, 0, at_red_flag) + kill_at(8000, 1, 0, near_red_flag) +
                 place_at(8100, 1, near_red_flag) + place_at(9000, 1, at_blue_flag) +
                 kill_at(9500, 1, 2, near_red_flag) + script_line(13000, 0, R"("command":"kill")") +
                 all_ready(18000, 3),
       .reaches = {"CTF_ELIMINATION: 1 -1 -1 4", "CTF_ELIMINATION: 1 0 1 0", "CTF_ELIMINATION: 1 0 1 1",
                   "CTF_ELIMINATION: 2 1 2 3", "CTF_ELIMINATION: 2 1 1 2", "CTF_ELIMINATION: 2 -1 1 6",
                   "CTF_ELIMINATION: 3 -1 1 7", "Exit: Capturelimit", "ShutdownGame"},
       .except = {joins_at_viewpoint("[12]", 0ms, 2s),
                  {"command tinfo", "and so has another location", 0ms, 2s},
                  {"command tinfo", "and so has another location", 22s, 24s},
                  joins_at_viewpoint("[12]", 22s, 24s),
                  respawned_in_intermission("[02]", 16550ms, 22s),
                  quirk::scores_cleared_early(),
                  quirk::intermission_outlasts_restart(),
                  won_round_is_no_draw()}});
}

// Both teams go for the other's flag. The same team wins by defending and then by a capture.
TEST(StockMatch, OneWayCtfElimination) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oasago2",
       .script = short_rounds(13, 9, R"("elimination_roundtime":3,"capturelimit":1,"elimination_ctf_oneway":1)") +
                 joins_of(2) + script_line(1000, 0, R"("command":"kill")") + place_at(3500, 0, at_red_flag) +
                 place_at(3500, 1, at_blue_flag) + place_at(9500, 0, at_red_flag) + place_at(9500, 1, at_blue_flag) +
                 place_at(10000, 1, at_red_flag) + place_at(10000, 0, at_blue_flag),
       .reaches = {"attackingteam", "CTF_ELIMINATION: 1 -1 . 5", "CTF_ELIMINATION: 2 . . 1", "Exit: Capturelimit"},
       .except = {
           joins_at_viewpoint(),
           won_round_is_no_draw(),
           {"log (score|order): stock (score: 0|Exit)", "the winning capture's points count in the final scores"}}});
}

// Two lives each. The first round is fought out, and the second ends in overtime.
TEST(StockMatch, LastManStanding) {
  NEEDS_OPENARENA();
  expect_same_match(
      {.map = "oa_dm1",
       .script = short_rounds(22, 10, R"("g_lms_lives":2,"elimination_roundtime":5,"fraglimit":2)") + joins_of(3) +
                 kill_at(3100, 0, 1, in_the_hall) + script_line(3200, 2, R"("command":"kill")") +
                 kill_at(5200, 0, 1, in_the_hall) + kill_at(5400, 0, 2, in_the_hall) +
                 script_line(7050, 0, R"("command":"score")") + script_line(10500, 1, R"("command":"kill")") +
                 script_line(10500, 2, R"("command":"kill")") + script_line(13000, 0, R"("health":100)") +
                 script_line(13000, 1, R"("health":5)") + script_line(13000, 2, R"("health":10)") +
                 script_line(14000, 3),
       .reaches = {"LMS: 1 -1 0", "LMS: 1 1 1", "LMS: 1 2 1", "PlayerScore: 0 1", "LMS: 2 3 1", "Kill: 1022 1 0",
                   "Kill: 1022 2 0", "Exit: Fraglimit"},
       .except = {joins_at_viewpoint("3", 14s, 20s),
                  respawned_in_intermission("[123]", 20s),
                  {R"(command scores .*\(lives\)$)", "the eliminated have no lives on the final scoreboard", 20s}}});
}

TEST(StockMatch, LastManStandingWithoutOvertime) {
  NEEDS_OPENARENA();
  for (const int mode : {1, 3}) {
    expect_same_match(
        {.map = "oa_dm1",
         .script = short_rounds(15, 10, fmt::format(R"("g_lms_mode":{},"elimination_roundtime":3)", mode)) +
                   joins_of(3) + kill_at(3500, 0, 1, in_the_hall) + kill_at(9100, 0, 1, in_the_hall) +
                   kill_at(9300, 0, 2, in_the_hall),
         .reaches = {"LMS: 1 1 1", "LMS: 2 -1 0", "LMS: 2 2 1", "LMS: 3 -1 0"}});
  }
}

// Two survivors reach the limit together, so it takes the next elimination to end the match.
TEST(StockMatch, LastManStandingPlaysOnAfterATieAtTheLimit) {
  NEEDS_OPENARENA();
  expect_same_match({.map = "oa_dm1",
                     .script = short_rounds(8, 10, R"("g_lms_mode":2,"fraglimit":1)") + joins_of(3) +
                               kill_at(3200, 0, 2, in_the_hall) + kill_at(5300, 1, 0, in_the_hall),
                     .reaches = {"LMS: 1 2 1", "Kill: 1 0", "Exit: Fraglimit", "score: 2 .* p1"}});
}

}  // namespace
}  // namespace gentity::test
