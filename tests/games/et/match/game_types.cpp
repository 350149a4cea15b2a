// Stopwatch, campaign, last man standing and map voting, within one level and from level to level.
#include <cstring>
#include <sstream>

#include "games/et/commands/statistics.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/rules.hpp"
#include "gentity/et/player.hpp"
#include "match_scene.hpp"
#include "support/outside.hpp"

namespace gentity::et {
namespace {

using testing::AnyOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::array both_ways{MatchScene::alone, MatchScene::hosted};

/// Plays the round until it has lasted this long.
void play_until_clock(MatchScene& scene, Time clock) {
  scene.run(round_start(scene.level) + clock - scene.level.now());
}

TEST(Stopwatch, TheSecondTeamHasTheFirstsTimeOnTheOtherSide) {
  for (const auto hosting : both_ways) {
    MatchScene scene({{"g_gametype", "3"}, {"g_warmup", "1"}, {"g_userTimeLimit", "3"}}, hosting);
    scene.join_players(2);
    scene.run_until(MatchPhase::playing);
    scene.kill(0, 1);
    statistics_of(scene.level, scene.level.player(1)).assists = 3;
    play_until_clock(scene, 27'300ms);
    EXPECT_GT(scene.score(1), 0);
    scene.win(allies);
    EXPECT_EQ(round_outcome(scene.level).value().winner, "allies");
    EXPECT_EQ(scene.winner(), "undecided");
    EXPECT_EQ(scene.info(configstring::match_info, "g_nextTimeLimit"), "0.455000");
    EXPECT_EQ(scene.info(0, "timelimit"), "3");
    EXPECT_TRUE(scene.was_sent("Clock set to: ^70:27"));

    scene.move_on();
    scene.run_until(MatchPhase::playing);
    scene.frame();
    EXPECT_EQ(scene.team(0), allies);
    EXPECT_EQ(scene.team(1), axis);
    EXPECT_TRUE(has_weapon(scene.level, scene.level.player(1), Weapon::mp40));
    EXPECT_EQ(scene.score(1), 0);
    EXPECT_EQ(statistics_of(scene.level, scene.level.player(1)).assists, 3);
    EXPECT_EQ(statistics_of(scene.level, scene.level.player(1)).rounds, 1);
    EXPECT_EQ(scene.info(0, "timelimit"), "0.455000");
    EXPECT_EQ(scene.configstring(configstring::intermission), "");
    EXPECT_EQ(scene.configstring(configstring::allied_experience), "");

    scene.run_until(MatchPhase::intermission);
    EXPECT_EQ(match_outcome(scene.level).value().time - round_start(scene.level), 27'300ms);
    EXPECT_EQ(scene.winner(), "axis");
    EXPECT_TRUE(scene.was_sent("Objective NOT reached in time"));
    scene.move_on();
    EXPECT_EQ(scene.team(1), axis) << "sides are not changed back";
    EXPECT_EQ(scene.info(0, "timelimit"), hosting == MatchScene::hosted ? "3" : "0.455000");
    EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
  }
}

TEST(Stopwatch, AFullHoldSetsTheWholeLimitAndCanBeBeaten) {
  MatchScene scene({{"g_gametype", "3"}, {"g_altStopwatchMode", "1"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.run(20s);
  scene.win(axis);
  scene.move_on();
  EXPECT_EQ(match_status(scene.level).round, 2);
  EXPECT_EQ(match_status(scene.level).time_limit, 120s);
  scene.run(100s);
  scene.win(allies);
  EXPECT_EQ(scene.winner(), "allies");
  EXPECT_EQ(scene.team(0), allies);
  scene.move_on();
  EXPECT_EQ(scene.team(0), axis) << "the other mode changes sides again";
}

TEST(Stopwatch, AnotherMapBeginsANewMatchAndARestartKeepsTheRound) {
  MatchScene scene({{"g_gametype", "3"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.run(20s);
  scene.win(allies);
  scene.move_on();
  scene.replace_level("yard");
  EXPECT_EQ(match_status(scene.level).round, 2);
  EXPECT_EQ(scene.team(0), allies);
  scene.replace_level("alpha");
  EXPECT_EQ(match_status(scene.level).round, 1);
  EXPECT_EQ(match_status(scene.level).time_limit, 120s);
}

TEST(Stopwatch, AClientThatMissesTheRestartChangesSidesToo) {
  MatchScene scene({{"g_gametype", "3"}}, MatchScene::hosted);
  scene.join_players(2);
  const std::string session = session_of(scene.level, scene.level.player(1));
  scene.level.apply(input::Leave{1});
  scene.win(allies);
  scene.move_on();
  scene.level.apply(input::Join{.client = 1, .team = allies, .user_info = {{"session", session}}});
  EXPECT_EQ(scene.team(1), axis);
}

TEST(Stopwatch, AModsVariantHasBothRoundsAndCanEndTheMatchEarly) {
  MatchScene scene({}, MatchScene::alone, {.lua_mods = {{"variant.lua", R"(
    mod.set("g_gametype", 20)
    mod.game_type { number = 20, name = "variant", base = "stopwatch" }
    mod.command("forfeit", function() match.finish("axis", "a forfeit") end))"}}});
  scene.join_players(2);
  EXPECT_EQ(scene.info(0, "g_gametype"), "3");
  scene.win(allies);
  scene.move_on();
  scene.run_until(MatchPhase::playing);
  EXPECT_EQ(scene.team(0), allies);
  scene.console("reset_match");
  scene.run(1s);
  EXPECT_EQ(match_status(scene.level).round, 1);
  scene.type(0, "forfeit");
  scene.run(100s);
  EXPECT_EQ(scene.winner(), "axis");
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(Campaign, WinsAndExperienceLastUntilTheCampaignEnds) {
  MatchScene scene(
      {{"g_gametype", "4"}, {"g_currentCampaign", "north"}, {"g_campaignMapCount", "3"}, {"g_currentCampaignMap", "0"}},
      MatchScene::hosted);
  scene.join_players(2);
  const auto play_map = [&](Team winner, const char* next, const char* place) {
    add_skill_points(scene.level, scene.level.player(1), Skill::engineering, 15);
    scene.win(winner);
    scene.rotation = next;
    scene.cvars.back().value = place;
  };
  play_map(allies, "alpha", "1");
  scene.move_on();
  play_map(axis, "beta", "2");
  scene.move_on();
  EXPECT_EQ(scene.score(1), 30);
  EXPECT_EQ(skill_level(scene.level, scene.level.player(1), Skill::engineering), 1);
  EXPECT_EQ(scene.info(configstring::match_info, "g_currentCampaign"), "north");
  EXPECT_EQ(std::ranges::count(scene.configstring(configstring::allied_experience), ' '), 14);

  play_map(allies, "yard", "0");
  EXPECT_EQ(scene.configstring(configstring::axis_wins), "2");
  EXPECT_EQ(scene.configstring(configstring::allied_wins), "5");
  EXPECT_TRUE(scene.was_sent("The Allies win the campaign, by 2 maps to 1"));
  scene.move_on();
  EXPECT_EQ(scene.score(1), 0);
  EXPECT_EQ(scene.configstring(configstring::allied_wins), "0");
  EXPECT_EQ(scene.configstring(configstring::allied_experience), "");
}

TEST(Campaign, AMapOfNoCampaignIsShownAsAnObjectiveRound) {
  EXPECT_EQ(MatchScene({{"g_gametype", "4"}}, MatchScene::hosted).info(0, "g_gametype"), "2");
}

TEST(LastManStanding, TheMatchIsTheBestOfThreeRounds) {
  for (const auto hosting : both_ways) {
    MatchScene scene({{"g_gametype", "5"}, {"g_warmup", "1"}}, hosting);
    scene.join_players(3);
    scene.run_until(MatchPhase::playing);
    scene.frame();
    EXPECT_EQ(scene.configstring(configstring::first_blood), "-1");
    scene.kill(0, 1);
    scene.run(25s);
    EXPECT_FALSE(scene.stands(0)) << "there are no waves";
    EXPECT_EQ(scene.configstring(configstring::first_blood), "2");
    EXPECT_EQ(scene.score(1), 1);
    scene.kill(2, 1);
    scene.run(3s);
    EXPECT_FALSE(round_outcome(scene.level));
    scene.run(150ms);
    EXPECT_THAT(scene.log, Contains("Exit: Axis team eliminated."));

    for (const Team winner : {axis, allies}) {
      EXPECT_EQ(scene.winner(), "undecided");
      scene.move_on();
      scene.run_until(MatchPhase::playing);
      EXPECT_TRUE(scene.stands(0));
      scene.win(winner);
    }
    EXPECT_EQ(scene.winner(), "allies");
    EXPECT_EQ(scene.configstring(configstring::axis_wins), "1");
    EXPECT_EQ(scene.configstring(configstring::allied_wins), "2");
  }
}

TEST(LastManStanding, TheMapChangesAfterTwoMatches) {
  MatchScene scene({{"g_gametype", "5"}}, MatchScene::hosted);
  scene.rotation = "alpha";
  scene.join_players(2);
  for (int round = 0; round < 4; ++round) {
    EXPECT_EQ(scene.level.map().name(), "yard");
    EXPECT_EQ(match_status(scene.level).allied_wins, round % 2);
    scene.win(allies);
    scene.move_on();
  }
  EXPECT_EQ(scene.level.map().name(), "alpha");
}

TEST(LastManStanding, ALatecomerWaitsUnlessNobodyIsAlive) {
  MatchScene scene({{"g_gametype", "5"}}, MatchScene::hosted);
  scene.join_players(2);
  scene.frame();
  scene.join(2, axis);
  scene.run(30s);
  EXPECT_THAT((std::array{scene.stands(0), scene.stands(1), scene.stands(2)}), ElementsAre(true, true, false));
  scene.type(0, "kill");
  scene.run(1s);
  scene.type(1, "kill");
  scene.run(5s);
  EXPECT_TRUE(scene.stands(0) && scene.stands(1) && scene.stands(2));
  EXPECT_FALSE(round_outcome(scene.level));
}

TEST(LastManStanding, AtTheTimeLimitSurvivorsCountAndThenFirstBlood) {
  MatchScene level_pegging({{"g_gametype", "5"}, {"g_userTimeLimit", "0.1"}});
  level_pegging.join_players(4);
  level_pegging.run(10s);
  EXPECT_FALSE(round_outcome(level_pegging.level)) << "with nothing between them, play goes on";
  level_pegging.type(0, "kill");
  level_pegging.frame();
  EXPECT_EQ(round_outcome(level_pegging.level).value().winner, "allies");

  MatchScene traded({{"g_gametype", "5"}, {"g_userTimeLimit", "0.1"}});
  traded.join_players(4);
  traded.kill(0, 1);
  traded.kill(1, 2);
  traded.run(10s);
  EXPECT_EQ(round_outcome(traded.level).value().winner, "allies");
}

TEST(LastManStanding, PlaysTheMapsScriptForIt) {
  const test::ScratchFolder folder;
  const std::string file = folder.write("maps/yard.map", test::MapText().add("script_multiplayer").text());
  folder.write("maps/yard.script", "game_manager { spawn {\nwm_set_round_timelimit 20\n} }");
  folder.write("maps/Yard_LMS.script", "game_manager { spawn {\nwm_set_round_timelimit 5\n} }");
  const Map map = Map::load(file, {.data_folders = {folder.path()}, .game = GameKind::et});
  for (const auto& [type, minutes] : {std::pair("5", "5"), {"3", "20"}}) {
    const std::vector<KeyValue> settings{{"g_gametype", type}};
    const auto find_map = [&](const std::string& /*name*/) { return map_for_game_type(map, settings); };
    EXPECT_EQ(MatchScene(settings, MatchScene::alone, {}, find_map).info(0, "timelimit"), minutes);
  }
}

/// The names on the ballot, by their ids.
std::vector<std::string> ballot_shown(MatchScene& scene) {
  scene.type(0, "immaplist");
  scene.frame();
  const auto reply = std::find_if(scene.sent.rbegin(), scene.sent.rend(),
                                  [](const std::string& command) { return command.starts_with("immaplist"); });
  std::istringstream words(reply != scene.sent.rend() ? reply->substr(std::strlen("immaplist 0")) : "");
  std::vector<std::string> maps;
  for (std::string name, id, age, times; words >> name >> id >> age >> times;) maps.push_back(name);
  return maps;
}

std::string id_on(const std::vector<std::string>& ballot, const std::string& map) {
  return std::to_string(std::ranges::find(ballot, map) - ballot.begin());
}

TEST(MapVoting, TheChosenMapIsPlayedAndRecentOnesAreNotOffered) {
  MatchScene scene(
      {{"g_gametype", "6"}, {"g_excludedMaps", ":Delta:"}, {"g_minMapAge", "1"}, {"g_intermissionTime", "2"}},
      MatchScene::hosted);
  scene.installed.emplace_back("two words");
  scene.join_players(3);
  add_skill_points(scene.level, scene.level.player(0), Skill::signals, 7);
  scene.win(allies);
  std::vector<std::string> ballot = ballot_shown(scene);
  EXPECT_THAT(ballot, testing::UnorderedElementsAre("alpha", "beta", "gamma"));
  scene.type(0, "mapvote " + id_on(ballot, "alpha"));
  scene.type(0, "mapvote " + id_on(ballot, "gamma"));
  scene.type(1, "mapvote 3");
  scene.type(1, "mapvote " + id_on(ballot, "beta"));
  scene.type(2, "mapvote " + id_on(ballot, "beta"));
  EXPECT_TRUE(scene.was_sent("imvotetally 3 3 1 "));
  scene.move_on();
  EXPECT_EQ(scene.levels, 1) << "nobody can skip the vote";
  scene.run(2s);
  EXPECT_EQ(scene.level.map().name(), "beta");
  EXPECT_EQ(scene.score(0), 7);

  scene.win(allies);
  EXPECT_THAT(ballot_shown(scene), testing::UnorderedElementsAre("alpha", "gamma"));
  scene.run(3s);
  EXPECT_THAT(scene.level.map().name(), AnyOf("alpha", "gamma")) << "with no votes one is drawn";

  scene.win(allies);
  ballot = ballot_shown(scene);
  ASSERT_EQ(ballot.size(), 2U);
  scene.type(0, "immaphistory");
  EXPECT_TRUE(scene.was_sent("immaphistory " + id_on(ballot, "yard") + " -1 -1"));
  scene.type(0, "mapvote 0");
  scene.type(1, "mapvote 1");
  scene.run(3s);
  EXPECT_EQ(scene.level.map().name(), "yard") << "a tie goes to the map that was played more recently";
}

TEST(MapVoting, ThreeVotesEachAndABallotThatFitsOneCommand) {
  MatchScene scene({{"g_gametype", "6"}, {"g_mapVoteFlags", "4"}, {"g_maxMapsVotedFor", "32"}}, MatchScene::hosted);
  scene.installed.clear();
  for (int i = 0; i < 100; ++i) scene.installed.push_back(std::string(50, 'm') + std::to_string(i));
  scene.join(0, axis);
  scene.win(axis);
  EXPECT_THAT(ballot_shown(scene).size(), testing::AllOf(testing::Gt(10U), testing::Lt(18U)));
  scene.type(0, "mapvote 2 2 0");
  EXPECT_TRUE(scene.was_sent("imvotetally 1 1 3 1 0 1 0"));
}

}  // namespace
}  // namespace gentity::et
