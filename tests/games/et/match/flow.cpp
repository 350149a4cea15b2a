// From the warm-up to the end of the intermission, with waves, limited lives and the limits of teams.
#include <sstream>

#include "games/et/configstrings.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/waves.hpp"
#include "match_scene.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

TEST(MatchFlow, ALevelWithDefaultSettingsStartsInPlay) {
  MatchScene scene;
  scene.join(0, allies);
  EXPECT_EQ(match_phase(scene.level), MatchPhase::playing);
  EXPECT_TRUE(scene.stands(0));
  EXPECT_EQ(scene.info(configstring::match_info, "gamestate"), "0");
  EXPECT_EQ(scene.configstring(configstring::countdown), "");
  EXPECT_EQ(scene.info(0, "timelimit"), "2");
  EXPECT_EQ(scene.info(0, "g_redlimbotime"), "10000");
  EXPECT_EQ(scene.info(0, "g_bluelimbotime"), "5000");
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(MatchFlow, TheCountdownEndsInARestartWithTeamsKept) {
  for (const auto hosting : {MatchScene::alone, MatchScene::hosted}) {
    MatchScene scene({{"g_warmup", "5"}}, hosting);
    scene.join_players(2);
    scene.type(1, "class engineer garand");
    EXPECT_EQ(scene.configstring(configstring::countdown), "6000");
    EXPECT_EQ(scene.info(configstring::match_info, "gamestate"), "1");
    scene.level.free(scene.level.named("crate").at(0));

    scene.run_until(MatchPhase::playing);
    scene.frame();
    EXPECT_THAT(round_start(scene.level), testing::AnyOf(6050ms, 6100ms));
    EXPECT_EQ(scene.levels, hosting == MatchScene::hosted ? 2 : 1);
    EXPECT_EQ(round_number(scene.level), 1);
    EXPECT_EQ(scene.configstring(configstring::countdown), "");
    EXPECT_EQ(scene.configstring(configstring::start_time), std::to_string(round_start(scene.level).count()));
    EXPECT_EQ(scene.level.named("crate").size(), 1U);
    EXPECT_TRUE(scene.stands(0) && scene.stands(1));
    EXPECT_EQ(scene.team(0), axis);
    EXPECT_TRUE(is_class(scene.level, scene.level.player(1), PlayerClass::engineer));
    EXPECT_TRUE(has_weapon(scene.level, scene.level.player(1), Weapon::garand));
    EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
  }
}

TEST(MatchFlow, BeforePlayNothingCountsAndRespawningIsImmediate) {
  MatchScene scene({{"g_warmup", "200"}}, MatchScene::alone);
  scene.join_players(3);
  scene.kill(2, 0);
  EXPECT_TRUE(scene.stands(2)) << "team mates are spared by default";
  scene.kill(1, 0);
  EXPECT_FALSE(scene.stands(1));
  scene.frame();
  EXPECT_TRUE(scene.stands(1));
  EXPECT_EQ(scene.score(0), 0);

  scene.level.apply(input::Set{"match_warmupDamage", "0"});
  scene.kill(1, 0);
  EXPECT_TRUE(scene.stands(1));
  scene.level.apply(input::Set{"match_warmupDamage", "2"});
  scene.kill(2, 0);
  EXPECT_FALSE(scene.stands(2));

  scene.win(allies);
  scene.run(130s);
  EXPECT_EQ(match_phase(scene.level), MatchPhase::countdown) << "neither the script nor the clock ends it";
}

TEST(MatchFlow, TheWarmUpWaitsForEnoughReadyPlayers) {
  MatchScene scene({{"g_doWarmup", "1"}, {"g_warmup", "9"}, {"match_minplayers", "3"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.type(0, "ready");
  scene.type(1, "ready");
  scene.run(20s);
  EXPECT_EQ(scene.info(configstring::match_info, "gamestate"), "2");
  EXPECT_EQ(scene.info(0, "g_minGameClients"), "1");

  scene.join(2, axis);
  scene.frame();
  EXPECT_EQ(match_phase(scene.level), MatchPhase::warm_up);
  scene.type(0, "readyteam");
  scene.frame();
  EXPECT_EQ(match_status(scene.level).countdown_ends, scene.level.now() + 10s);

  scene.join(3, allies);
  scene.run(1s);
  EXPECT_EQ(match_phase(scene.level), MatchPhase::countdown) << "a newcomer does not stop it";
  scene.type(1, "notready");
  scene.frame();
  EXPECT_EQ(match_phase(scene.level), MatchPhase::warm_up);
  EXPECT_EQ(scene.configstring(configstring::countdown), "");

  scene.level.apply(input::Set{"match_readypercent", "75"});
  scene.run_until(MatchPhase::playing);
  EXPECT_EQ(scene.levels, 2);
  EXPECT_FALSE(is_ready(scene.level, scene.level.player(0)));
}

TEST(MatchFlow, WavesComeWhenTheClientsCountdownSays) {
  for (const std::uint32_t seed : {1U, 2U, 3U}) {
    MatchScene scene({{"g_warmup", "1"}}, MatchScene::hosted, {.seed = seed});
    scene.run_until(MatchPhase::playing);
    scene.frame();
    // As a client reads the configstring.
    std::istringstream text(scene.configstring(configstring::reinforcements));
    const std::vector<int> numbers{std::istream_iterator<int>(text), {}};
    constexpr std::array divisors{11, 3, 13, 7, 2, 5, 1, 17};
    for (const auto& [client, team, place, period] :
         {std::tuple(0, axis, numbers.at(1) / 4, 10s), {1, allies, numbers.at(0) / 8, 5s}}) {
      const Time offset = std::chrono::seconds(numbers.at(2 + place) / divisors.at(place));
      scene.join(client, team);
      const Time due = next_wave_time(scene.level, team);
      while (!scene.stands(client) && scene.level.now() < 60s) scene.frame();
      EXPECT_EQ(scene.level.now(), due);
      EXPECT_EQ((offset + due - Time(std::stoi(scene.configstring(configstring::start_time)))) % period, 0ms);
    }
  }
}

TEST(MatchFlow, TheIntermissionIsSeenFromTheWinnersSpot) {
  MatchScene scene({}, MatchScene::hosted);
  scene.join_players(2);
  scene.join(2, Team::spectator);
  scene.run(10s);
  scene.log.clear();
  scene.win(allies);
  scene.join(3, Team::spectator);
  scene.frame();
  for (int client = 0; client < 4; ++client) {
    const PlayerState& state = player_state_of(scene.level, scene.level.player(client));
    EXPECT_EQ(state.move_type, MoveType::intermission);
    EXPECT_EQ(state.origin, (Vec3{-100, 0, 300}));
    EXPECT_NEAR(state.view_angles.y, 90, 0.01);
    EXPECT_FALSE(scene.level.shared(scene.level.player(client)).link.linked);
  }
  EXPECT_EQ(scene.configstring(configstring::winner), R"(\w\1)");
  scene.log.resize(6);
  EXPECT_THAT(scene.log, ElementsAre("Exit: Wolf EndRound.", "score: 0  ping: 40  client: 0 p0",
                                     "score: 0  ping: 41  client: 1 p1", "axis:0  allies:0",
                                     StartsWith("WeaponStats: 0 "), StartsWith("WeaponStats: 1 ")));

  scene.type(0, "imready");
  scene.type(2, "imready");
  scene.run(5s);
  EXPECT_EQ(scene.levels, 1);
  scene.type(1, "imready");
  scene.frame();
  EXPECT_EQ(scene.levels, 2);
  EXPECT_THAT(scene.log, Contains("ExitLevel: executed"));
  EXPECT_EQ(scene.team(2), Team::spectator);
}

TEST(MatchFlow, TheIntermissionEndsByItselfAndAServerThatFailsIsAskedAgain) {
  MatchScene scene({{"g_intermissionTime", "20"}}, MatchScene::hosted);
  scene.obeys = false;
  scene.run_until(MatchPhase::intermission);
  EXPECT_EQ(scene.level.now(), 120'050ms);
  EXPECT_EQ(scene.winner(), "axis");
  EXPECT_EQ(scene.configstring(configstring::intermission_start), "80050");
  EXPECT_THAT(scene.log, Contains("Exit: Timelimit hit."));
  scene.run(19'950ms);
  EXPECT_THAT(scene.requests, IsEmpty());
  scene.run(11s);
  EXPECT_EQ(scene.requests.size(), 2U);
}

TEST(MatchFlow, WithoutAServerTheLevelStaysInItsIntermission) {
  MatchScene scene;
  scene.join(0, allies);
  scene.win(allies);
  scene.run(100s);
  EXPECT_EQ(scene.winner(), "allies");
  EXPECT_EQ(std::ranges::count(scene.log, "ExitLevel: executed"), 1);
}

TEST(LimitedLives, ATeamThatIsOutLoses) {
  MatchScene scene({{"g_maxlives", "5"}, {"g_alliedmaxlives", "2"}});
  scene.join_players(2);
  EXPECT_EQ(respawns_left(scene.level, scene.level.player(0)), 4);
  EXPECT_EQ(respawns_left(scene.level, scene.level.player(1)), 1);
  scene.kill(1, 0);
  scene.run(5s);
  EXPECT_TRUE(scene.stands(1));
  EXPECT_EQ(respawns_left(scene.level, scene.level.player(1)), 0);
  scene.type(1, "team axis");
  EXPECT_TRUE(scene.was_sent("out of lives"));
  EXPECT_EQ(scene.winner(), "undecided");
  scene.kill(1, 0);
  scene.frame();
  EXPECT_EQ(scene.winner(), "axis");
  EXPECT_THAT(scene.log, Contains("Exit: Allied team eliminated."));
}

TEST(LimitedLives, ALatecomerGetsAShareAndOneWhoLeftCannotComeBack) {
  MatchScene scene({{"g_maxlives", "9"}}, MatchScene::hosted);
  scene.run(60s - scene.level.now());
  scene.join(0, allies);
  scene.run(6s);
  EXPECT_TRUE(scene.stands(0));
  EXPECT_EQ(respawns_left(scene.level, scene.level.player(0)), 4) << "the first life is no respawn";
  scene.level.apply(input::Leave{0});
  scene.join(0, allies);
  EXPECT_EQ(scene.team(0), Team::spectator);
  scene.join(1, allies);
  EXPECT_EQ(scene.team(1), allies);
}

TEST(LimitedLives, APenaltyIsSatOutEachTime) {
  MatchScene scene({{"g_maxlives", "1"}, {"g_maxlivesRespawnPenalty", "2"}});
  scene.join_players(2);
  for (int death = 0; death < 2; ++death) {
    scene.kill(1, 0);
    const Time due = next_wave_time(scene.level, allies) + 10s;
    EXPECT_EQ(waves_to_sit_out(scene.level, scene.level.player(1)), 2);
    while (!scene.stands(1) && scene.level.now() < 60s) scene.frame();
    EXPECT_EQ(scene.level.now(), due);
  }
  EXPECT_EQ(scene.winner(), "undecided");
}

TEST(TeamLimits, JoiningIsRefusedByBalanceAndSize) {
  MatchScene scene({{"g_teamForceBalance", "1"}, {"team_maxplayers", "2"}}, MatchScene::hosted);
  scene.join(0, axis);
  scene.join(1, axis);
  EXPECT_TRUE(scene.was_sent("The Axis team has too many players."));
  scene.type(1, "team auto");
  EXPECT_EQ(scene.team(1), allies);
  scene.join(2, axis);
  scene.join(3, allies);
  scene.join(4, allies);
  EXPECT_TRUE(scene.was_sent("The Allied team is full."));
  EXPECT_EQ(players_on(scene.level).size(), 4U);
  EXPECT_EQ(scene.info(configstring::team_limits, "m"), "2");
}

TEST(TeamLimits, ClassesAndWeaponsAreLimitedForEachTeam) {
  MatchScene scene({{"team_maxMedics", "1"}, {"team_maxRockets", "1"}, {"team_maxFieldops", "25%"}},
                   MatchScene::hosted);
  scene.join(0, axis, "medic");
  scene.join(1, axis, "medic");
  scene.join(2, allies, "medic");
  EXPECT_THAT((std::array{scene.team(0), scene.team(1), scene.team(2)}), ElementsAre(axis, Team::spectator, allies));
  scene.type(1, "team r soldier panzerfaust");
  scene.type(0, "class soldier panzerfaust");
  EXPECT_TRUE(scene.was_sent("That weapon is not available"));
  scene.type(1, "class soldier panzerfaust");
  scene.type(0, "class fieldops");
  EXPECT_FALSE(scene.was_sent("not available"));
  scene.type(1, "class fieldops");
  EXPECT_TRUE(scene.was_sent("That class is not available"));
  EXPECT_EQ(scene.configstring(configstring::team_limits),
            R"(\c0\-1\c1\1\c2\-1\c3\1\c4\-1\w0\-1\w1\-1\w2\-1\w3\1\w4\-1\w5\10\m\0)");

  scene.level.apply(input::Set{"g_heavyWeaponRestriction", "0"});
  scene.type(2, "class soldier flamethrower");
  EXPECT_TRUE(scene.was_sent("That weapon is not available"));
}

TEST(MatchFlow, ASavedMatchGoesOnAsTheOriginalDoes) {
  MatchScene scene({{"g_gametype", "3"}, {"g_warmup", "2"}, {"g_maxlives", "3"}, {"g_intermissionTime", "1"}});
  scene.join_players(2);
  scene.type(0, "callvote poll Why?");
  for (int step = 0; step < 12; ++step) {
    if (step == 5) scene.win(allies);
    Level copy = scene.level.clone();
    scene.run(1s);
    copy.run(1s);
    ASSERT_EQ(copy.hash(), scene.level.hash()) << step;
  }
  EXPECT_EQ(scene.team(0), allies);
}

TEST(MatchFlow, ARestartKeepsFireTeamsAndTheChosenSpawnArea) {
  MatchScene scene({{"g_warmup", "1"}}, MatchScene::hosted);
  scene.join(0, axis);
  scene.type(0, "fireteam create");
  scene.type(0, "setspawnpt 2");
  scene.frame();
  const std::string fire_team = scene.configstring(configstring::fire_teams[0]);
  ASSERT_THAT(fire_team, StartsWith(R"(\id\0)"));
  scene.run_until(MatchPhase::playing);
  scene.frame();
  EXPECT_EQ(scene.configstring(configstring::fire_teams[0]), fire_team);
  EXPECT_EQ(scene.level.get<ClientPersistent>(scene.level.player(0)).spawn_area, 2);
}

TEST(MatchFlow, AnUnsoundSessionIsPassedOver) {
  MatchScene scene({{"g_gametype", "6"}}, MatchScene::hosted);
  const std::string sound = session_of(scene.level, scene.join(0, axis, "medic"));
  ASSERT_THAT(sound, StartsWith("6 0 1 1 "));
  int client = 1;
  for (const std::string& text : {std::string(), std::string("nan"), sound.substr(0, 12), "6 0 1 9" + sound.substr(7),
                                  "6 0 7 1" + sound.substr(7), "6 0 1e30 1" + sound.substr(7), sound}) {
    scene.level.apply(input::Join{.client = client, .team = Team::spectator, .user_info = {{"session", text}}});
    EXPECT_EQ(scene.team(client++), text == sound ? axis : Team::spectator) << text;
  }
}

TEST(MatchFlow, ALuaModReadsTheMatch) {
  MatchScene scene({{"g_gametype", "3"}, {"g_doWarmup", "1"}, {"match_minplayers", "1"}, {"g_maxlives", "3"}},
                   MatchScene::alone, {.lua_mods = {{"report.lua", R"(mod.command("report", function(player)
                     local status, round = match.status(), match.round_outcome()
                     level.announce(("%s %d %d %s %s %d %s %s"):format(match.phase(), status.round, status.time_limit,
                       status.defender, match.is_ready(player), match.respawns_left(player),
                       round and round.winner, match.outcome()), "console")
                   end))"}}});
  scene.join(0, allies);
  scene.type(0, "ready");
  scene.type(0, "report");
  EXPECT_TRUE(scene.was_sent("warm_up 1 120000 axis true 2 nil nil"));
  scene.run_until(MatchPhase::playing);
  scene.win(allies);
  scene.type(0, "report");
  EXPECT_TRUE(scene.was_sent("intermission 2 120000 axis false 2 allies nil"));
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

}  // namespace
}  // namespace gentity::et
