// The goals that mods and game types give.
#include "bots/bot_scene.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using bots::Activity;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

LevelOptions team_game_with(std::vector<BotGoal> goals) {
  return {.settings = {{"g_gametype", "3"}}, .mods = {with_goals(std::move(goals))}};
}

LevelOptions lua_goals(const std::string& source, const std::string& game_type = "0") {
  return {.settings = {{"g_gametype", game_type}}, .lua_mods = {{"goals.lua", source}}};
}

TEST(BotGoals, TheHighestPriorityThatCanBeReachedIsTaken) {
  const Map map = Course().ledge(300).map();
  BotScene scene(map, team_game_with({{.place = Vec3{400, 0, 324}, .priority = 90, .name = "up"},
                                      {.place = Vec3{-300, 0, 24}, .priority = 10, .name = "near"},
                                      {.place = Vec3{100, 80, 24}, .name = "far"}}));
  const Entity bot = scene.add_bot(Course::west);
  EXPECT_TRUE(scene.play_until(3s, [&] { return length(scene.state(bot).origin - Vec3{100, 80, 24}) < 20; }));
  EXPECT_EQ(scene.status(bot).doing, "far");
}

TEST(BotGoals, TheWayLeadsRoundBrushesThatStopOnlyBots) {
  const Map map = Course().block({{-8, -128, 0}, {8, 60, 1024}}, "common/botclip").map();
  BotScene scene(map, team_game_with({{.place = Vec3{400, -80, 24}}}));
  const Entity bot = scene.add_bot({-400, -80, 24});
  EXPECT_TRUE(scene.play_until(3500ms, [&] { return scene.state(bot).origin.x > 380; }));
  EXPECT_LT(route_between(scene.level, {-400, -80, 24}, {400, -80, 24}, Team::red)->seconds, 2.6);
}

TEST(BotGoals, RolesAndLimitsShareTheGoalsOut) {
  const auto guard = [](float x, int priority, BotRole role, int most, const char* name) {
    return BotGoal{BotGoalKind::guard, {}, Vec3{x, 0, 24}, 100, priority, role, most, name};
  };
  BotScene scene(Course().map(),
                 team_game_with({guard(-400, 70, BotRole::defender, 0, "home"),
                                 guard(400, 60, BotRole::any, 1, "front"), guard(0, 50, BotRole::any, 0, "middle")}));
  std::vector<Entity> team;
  for (const float x : {-200.0F, 0.0F, 200.0F}) team.push_back(scene.add_bot({x, 0, 24}, 0, {.team = Team::red}));
  scene.play(5s);
  for (const auto& [index, name, x] : {std::tuple(0, "middle", 0.0F), {1, "home", -400.0F}, {2, "front", 400.0F}}) {
    EXPECT_EQ(scene.status(team.at(index)).doing, name);
    EXPECT_EQ(scene.status(team.at(index)).activity, Activity::guarding);
    EXPECT_NEAR(scene.state(team.at(index)).origin.x, x, 100);
  }
}

TEST(BotGoals, ItShootsAnObjectiveFromWhereItSeesIt) {
  const Map map = Course()
                      .wall()
                      .add("func_button", {{"health", "30"}, {"wait", "-1"}, {"angle", "0"}, {"targetname", "it"}},
                           Bounds{{100, 100, 20}, {124, 124, 80}})
                      .map();
  BotScene scene(
      map, lua_goals(R"(mod.bot_goals(function() return { { kind = "attack", entity = level.named("it")[1] } } end))"));
  const Entity button = scene.level.named("it").at(0);
  const Vec3 rest = scene.level.shared(button).origin;
  const Entity bot = scene.add_bot({-400, 100, 24});
  EXPECT_TRUE(scene.play_until(6s, [&] { return scene.level.shared(button).origin != rest; }));
  EXPECT_EQ(scene.status(bot).activity, Activity::working);
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(BotGoals, ItEscortsAMateButMustFindAnEnemy) {
  const Map map = Course().wall().add("item_armor_shard", {{"origin", "-450 100 24"}}).map();
  for (const Team team : {Team::red, Team::blue}) {
    BotScene scene(map, lua_goals(R"(mod.bot_goals(function()
      return { { kind = "escort", entity = level.players()[1], radius = 120, name = "follow" } } end))",
                                  "3"));
    const Entity other = scene.add_player({60, 110, 24}, team);
    const Entity bot = scene.add_bot({-400, 100, 24}, 0, {.team = Team::red});
    scene.play(4s);
    EXPECT_EQ(scene.status(bot).doing == "follow", team == Team::red);
    EXPECT_EQ(length(scene.state(bot).origin - scene.state(other).origin) < 130, team == Team::red);
  }
}

TEST(BotGoals, AModsGameTypeKeepsThoseOfItsBaseAndWrongOnesAreReported) {
  const Map map = Course()
                      .add("team_CTF_redflag", {{"origin", "-450 0 24"}})
                      .add("team_CTF_blueflag", {{"origin", "450 0 24"}})
                      .map();
  BotScene scene(map, lua_goals(R"(
    mod.game_type { number = 20, name = "mine", base = "ctf", bot_goals = function() return { { name = "own" } } end }
    mod.bot_goals(function() return { { kind = "dance" } } end)
    mod.bot_goals(function(bot) return bot:bot_goals() and nil end))",
                                "20"));
  const Entity bot = scene.add_bot({0, 0, 24}, 0, {.team = Team::red});
  std::vector<std::string> names;
  for (const BotGoal& goal : bot_goals(scene.level, bot)) names.push_back(goal.name);
  EXPECT_THAT(names, ElementsAre("guard the flag", "take the flag", "own"));
  EXPECT_THAT(scene.level.diagnostics()[0].message, HasSubstr("touch, attack, guard, escort"));
}

TEST(BotGoals, TheManualsExampleHoldsTheQuad) {
  const std::string manual = read_file(source_file("docs/bots.md"), std::size_t{1} << 20);
  const std::size_t start = manual.find("```lua\n") + 7;
  BotScene scene(Course().add("item_quad", {{"origin", "300 0 24"}}).map(),
                 lua_goals(manual.substr(start, manual.find("```", start) - start)));
  const Entity bot = scene.add_bot(Course::west);
  EXPECT_TRUE(scene.play_until(20s, [&] { return scene.status(bot).activity == Activity::guarding; }));
  const Entity rival = scene.add_player({100, 0, 24});
  scene.protect(rival);
  set_powerup(scene.level, rival, "quad", 30s);
  EXPECT_TRUE(scene.play_until(10s, [&] { return scene.status(bot).doing == "hunt the quad"; }));
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(BotGoals, ACarrierReturnsTheTeamsFlagAndThenCaptures) {
  const Map map = Course()
                      .wall()
                      .add("team_CTF_redflag", {{"origin", "-450 0 24"}})
                      .add("team_CTF_blueflag", {{"origin", "450 0 24"}})
                      .map();
  BotScene scene(map, {.settings = {{"g_gametype", "4"}}});
  const Entity thief = scene.add_player({-450, 0, 24}, Team::blue);
  scene.step();
  ASSERT_EQ(arena::carried_flag(scene.level, thief), Team::red);
  scene.put(0, {300, 90, 24}, 0);
  scene.add_bot({-100, 0, 24}, 0, {.team = Team::red});
  EXPECT_TRUE(scene.play_until(30s, [&] { return team_score(scene.level, Team::red) == 1; }));
}

class BotsInEachGameType : public testing::TestWithParam<int> {};

TEST_P(BotsInEachGameType, ScoreAgainstAnEnemyWhoStandsStill) {
  Course course;
  course.wall().add("info_player_deathmatch", {{"origin", "400 90 24"}});
  for (const auto& [classname, origin] : {std::pair("team_CTF_redflag", "-450 -80 24"),
                                          {"team_CTF_blueflag", "450 -80 24"},
                                          {"team_CTF_neutralflag", "100 -80 24"},
                                          {"team_redobelisk", "-300 -80 24"},
                                          {"team_blueobelisk", "300 -80 24"},
                                          {"team_neutralobelisk", "100 80 24"},
                                          {"domination_point", "200 0 24"},
                                          {"weapon_lightning", "-200 80 24"}}) {
    course.add(classname, {{"origin", origin}});
  }
  BotScene scene(course.map(), {.settings = {{"g_gametype", std::to_string(GetParam())}, {"g_obeliskHealth", "300"}}});
  scene.add_player({400, 90, 24}, Team::blue);
  const Entity bot = scene.level.player(scene.bots.add(scene.level, {.team = Team::red}));
  const auto has_scored = [&] {
    return game_type(scene.level).teams ? team_score(scene.level, Team::red) > 0 : player_score(scene.level, bot) > 0;
  };
  EXPECT_TRUE(scene.play_until(40s, has_scored)) << scene.status(bot).doing;
}

INSTANTIATE_TEST_SUITE_P(, BotsInEachGameType, testing::Values(0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));

}  // namespace
}  // namespace gentity::test
