// Votes, referees' orders and pauses.
#include "games/et/configstrings.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/proposals.hpp"
#include "match_scene.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using Request = std::vector<std::string>;

/// Client 0 calls the vote, and everyone agrees.
void carry(MatchScene& scene, const std::string& vote) {
  scene.type(0, "callvote " + vote);
  for (int client = 1; scene.level.player(client); ++client) scene.type(client, "vote yes");
  scene.run(1100ms);
}

bool is_open(MatchScene& scene) { return !scene.configstring(configstring::vote_time).empty(); }

TEST(Votes, AVotePassesWithMoreThanHalf) {
  MatchScene scene({}, MatchScene::hosted);
  scene.join_players(4);
  scene.join(4, Team::spectator);
  scene.type(0, "callvote FriendlyFire 0");
  scene.type(1, "vote yes");
  scene.type(1, "vote no");
  scene.type(2, "vote no");
  scene.type(4, "vote yes");
  scene.run(5s);
  EXPECT_EQ(scene.configstring(configstring::vote_time), "750");
  EXPECT_EQ(scene.configstring(configstring::vote_text), "Friendly fire: off");
  EXPECT_EQ(scene.configstring(configstring::vote_yes), "2");
  EXPECT_EQ(scene.configstring(configstring::vote_no), "1");
  EXPECT_TRUE(has_voted(scene.level, scene.level.player(2)));
  EXPECT_FALSE(has_voted(scene.level, scene.level.player(3)));

  scene.type(3, "vote Y");
  scene.frame();
  EXPECT_FALSE(is_open(scene));
  EXPECT_EQ(scene.info(0, "g_friendlyFire"), "0");
  EXPECT_THAT(scene.requests, ElementsAre(Request{"set", "g_friendlyFire", "0"}));
  EXPECT_THAT(scene.log, Contains("callvote: 0 Friendly fire: off"));
  EXPECT_THAT(scene.log, Contains("Vote Passed: (Y:3-N:1) Friendly fire: off (Required:2, Voting Clients:4)"));
}

TEST(Votes, AVoteFailsByNoesByTimeOrByItsCaller) {
  MatchScene scene;
  scene.join_players(4);
  scene.type(0, "callvote cointoss");
  scene.type(1, "vote no");
  scene.type(2, "vote no");
  scene.run(950ms);
  EXPECT_TRUE(is_open(scene)) << "not within its first second";
  scene.frame();
  EXPECT_FALSE(is_open(scene));

  scene.type(0, "callvote cointoss");
  scene.type(1, "callvote maprestart");
  scene.run(29'950ms);
  EXPECT_EQ(match_status(scene.level).vote, "Toss a coin");
  scene.frame();
  EXPECT_FALSE(is_open(scene));

  scene.type(0, "callvote cointoss");
  scene.type(0, "vote no");
  EXPECT_FALSE(scene.was_sent("The coin shows"));
  EXPECT_FALSE(is_open(scene));
}

TEST(Votes, CallsAreRefusedWithTheReason) {
  MatchScene scene({{"vote_limit", "1"}, {"vote_allow_poll", "0"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.join(2, Team::spectator);
  EXPECT_EQ(scene.info(0, "voteFlags"), std::to_string(4224 + (1 << 20)));
  for (const auto& [client, vote, reason] :
       std::vector<std::tuple<int, std::string, std::string>>{{2, "nextmap", "Spectators cannot"},
                                                              {0, "poll what", "does not allow a vote on poll"},
                                                              {0, "timelimit 5", "does not allow"},
                                                              {0, "pause", "The kinds are"},
                                                              {0, "", "The kinds are"},
                                                              {0, "map", "usage: map MAP"},
                                                              {0, "map nowhere", "The server has no map"},
                                                              {0, "config server", "The server has no config"},
                                                              {0, "gametype 2", "is being played"},
                                                              {0, "gametype 9", "no game type"},
                                                              {0, "kick 17", "is not the number or the name"},
                                                              {0, "kick p", "is not the number or the name"},
                                                              {0, "antilag 2", "from 0 to 1"},
                                                              {0, "startmatch", "not waiting"},
                                                              {0, "nextcampaign", "No campaign"}}) {
    scene.type(client, "callvote " + vote);
    EXPECT_TRUE(scene.was_sent(reason)) << vote;
    EXPECT_FALSE(is_open(scene)) << vote;
  }
  carry(scene, "cointoss");
  scene.type(0, "callvote cointoss");
  EXPECT_TRUE(scene.was_sent("You have called your 1 votes"));
  scene.type(1, "callvote cointoss");
  scene.win(allies);
  EXPECT_FALSE(is_open(scene)) << "the round's end cancels it";
}

TEST(Votes, WhatTheServerIsAskedHoldsNoneOfThePlayersText) {
  const std::vector<std::pair<std::string, std::vector<Request>>> cases{
      {"map ALPHA", {{"map", "alpha"}}},
      {"nextmap", {{"map_next"}}},
      {"campaign North", {{"campaign", "north"}}},
      {"restartcampaign", {{"campaign", "south"}}},
      {"nextcampaign", {{"vstr", "nextcampaign"}}},
      {"gametype stopwatch", {{"set", "g_gametype", "3"}, {"map_restart"}}},
      {"config LEAGUE", {{"exec", "configs/league.cfg"}, {"map_restart"}}},
      {"kick p1", {{"kick", "1"}}},
      {"antilag 0", {{"set", "g_antilag", "0"}}},
      {"balancedteams 1", {{"set", "g_teamForceBalance", "1"}}},
      {"mutespecs 1", {{"set", "match_mutespecs", "1"}}},
      {"warmupdamage 2", {{"set", "match_warmupDamage", "2"}}},
      {"maprestart", {{"map_restart"}}}};
  for (const auto& [vote, requests] : cases) {
    MatchScene scene({{"g_gametype", "4"}, {"g_currentCampaign", "south"}, {"vote_configs", "public League"}},
                     MatchScene::hosted);
    scene.join_players(2);
    carry(scene, vote);
    EXPECT_EQ(scene.requests, requests) << vote;
  }
}

TEST(Votes, NoArgumentOfAnyKindBreaksOutOfItsText) {
  MatchScene scene({{"vote_limit", "0"}, {"vote_allow_timelimit", "1"}, {"g_userTimeLimit", "100"}},
                   MatchScene::hosted);
  scene.obeys = false;
  scene.join(0, axis);
  for (const ProposalKind& kind : proposal_kinds()) {
    if (kind.argument.empty()) continue;
    for (const std::string& argument : {std::string("alpha;quit"), std::string("1\nquit"), std::string("a\"quit\" b"),
                                        std::string("../quit"), std::string("nan"), std::string(5000, 'q')}) {
      scene.type(0, "callvote " + std::string(kind.name) + ' ' + argument);
      scene.frame();
      EXPECT_EQ(is_open(scene), kind.name == "poll") << kind.name;
      const std::string text = scene.configstring(configstring::vote_text);
      EXPECT_EQ(text.find_first_of("\"\n"), std::string::npos);
      EXPECT_LT(text.size(), 200U);
      scene.run(1s);
    }
  }
  EXPECT_THAT(scene.requests, IsEmpty());
  for (const std::string& line : scene.log) EXPECT_EQ(line.find('\n'), std::string::npos);
}

TEST(Votes, AKickIsForTheCallersTeamAndEndsIfItsSubjectLeaves) {
  MatchScene scene({}, MatchScene::hosted);
  scene.join_players(6);
  scene.type(0, "callvote kick 4");
  for (const int enemy : {1, 3, 5}) scene.type(enemy, "vote yes");
  scene.run(2s);
  EXPECT_TRUE(is_open(scene));
  scene.level.apply(input::Leave{4});
  scene.join(4, axis);
  scene.type(2, "vote yes");
  scene.run(2s);
  EXPECT_FALSE(is_open(scene));
  EXPECT_THAT(scene.requests, IsEmpty());
}

TEST(Votes, TeamsAreSwappedShuffledAndCanSurrender) {
  for (const auto hosting : {MatchScene::alone, MatchScene::hosted}) {
    MatchScene scene({}, hosting);
    for (int client = 0; client < 4; ++client) scene.join(client, client < 3 ? axis : allies);
    const auto teams = [&] { return std::array{scene.team(0), scene.team(1), scene.team(2), scene.team(3)}; };
    carry(scene, "swapteams");
    scene.run(1s);
    EXPECT_THAT(teams(), ElementsAre(allies, allies, allies, axis));
    for (int client = 0; client < 4; ++client)
      player_state_of(scene.level, scene.level.player(client)).standing.score = 10 - client;
    carry(scene, "shuffleteams");
    scene.run(1s);
    EXPECT_THAT(teams(), ElementsAre(axis, allies, allies, axis));
    EXPECT_TRUE(scene.stands(0) && scene.stands(1) && scene.stands(2) && scene.stands(3));
    carry(scene, "surrender");
    EXPECT_EQ(scene.winner(), "allies");
    EXPECT_THAT(scene.log, Contains("Exit: Axis Surrender"));
  }
}

TEST(Votes, AStartAndATimeLimitThatAreVotedInTheWarmUpHoldInPlay) {
  for (const auto hosting : {MatchScene::alone, MatchScene::hosted}) {
    MatchScene scene({{"g_doWarmup", "1"}, {"vote_allow_timelimit", "1"}}, hosting);
    scene.join_players(2);
    carry(scene, "timelimit 7.5");
    carry(scene, "startmatch");
    scene.run_until(MatchPhase::playing);
    EXPECT_EQ(match_status(scene.level).time_limit, 450s);
    carry(scene, "matchreset");
    scene.run_until(MatchPhase::warm_up);
    EXPECT_EQ(match_status(scene.level).time_limit, 120s);
  }
}

TEST(Referees, OnlyARefereeGivesOrdersAndStaysOneOverARestart) {
  MatchScene scene({}, MatchScene::hosted);
  scene.join_players(3);
  scene.type(0, "ref putallies 2");
  EXPECT_TRUE(scene.was_sent("You are not a referee"));
  scene.console("makereferee p0");
  scene.type(0, "ref putallies 2");
  scene.type(0, "callvote mute 1");
  scene.type(0, "ref lock");
  scene.join(3, axis);
  EXPECT_TRUE(scene.was_sent("The Axis team is locked"));
  scene.type(2, "callvote kick 0");
  EXPECT_TRUE(scene.was_sent("That player is a referee"));
  scene.type(0, "ref maprestart");
  scene.frame();
  EXPECT_EQ(scene.levels, 2);
  EXPECT_EQ(scene.team(2), allies);
  EXPECT_TRUE(is_referee(scene.level, scene.level.player(0)));
  EXPECT_TRUE(is_muted(scene.level, scene.level.player(1)));
  EXPECT_THROW(scene.console("no_such_order"), InputError);
}

TEST(Pause, ATeamsTimeoutStopsTheLevelUntilItRunsOut) {
  MatchScene scene({{"match_timeoutcount", "1"}, {"match_timeoutlength", "5"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.type(0, "pause");
  EXPECT_FALSE(scene.level.paused()) << "by default only a referee may";
  scene.level.apply(input::Set{"team_nocontrols", "0"});
  scene.run(11s);
  scene.type(0, "pause");
  const Time paused_at = scene.level.now();
  EXPECT_EQ(std::stoi(scene.configstring(configstring::server_toggles)) & 16, 16);
  scene.type(1, "unpause");
  EXPECT_TRUE(scene.was_sent("Your team has not called this pause"));
  scene.type(1, "kill");
  EXPECT_TRUE(scene.stands(1));

  int seconds = 0;
  for (; scene.level.paused() && seconds < 100; ++seconds) {
    scene.frame();
    scene.console("pausetick");
  }
  EXPECT_EQ(seconds, 5 + 10);
  EXPECT_EQ(scene.level.now(), paused_at);
  scene.type(0, "pause");
  EXPECT_TRUE(scene.was_sent("no timeouts left"));
  EXPECT_EQ(std::stoi(scene.configstring(configstring::server_toggles)) & 16, 0);
}

TEST(Pause, ARefereesPauseLastsUntilItIsEndedOrTheMapRestarts) {
  MatchScene scene;
  scene.console("pause");
  for (int second = 0; second < 500; ++second) scene.console("pausetick");
  EXPECT_TRUE(scene.level.paused());
  scene.console("unpause");
  EXPECT_FALSE(scene.level.paused());
  scene.console("pause");
  scene.console("reset_match");
  scene.run(1s);
  EXPECT_EQ(round_start(scene.level), 800ms);
}

}  // namespace
}  // namespace gentity::et
