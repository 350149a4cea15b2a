// The example mods that work on players, and timers.
#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

LevelOptions with_example(const std::string& name) { return {.lua_mods = {example_mod(name)}}; }

void frag(Scene& scene, Entity victim, Entity killer) {
  scene.level.damage(victim, {.amount = 150, .attacker = killer, .flags = damage_flag::no_protection});
  scene.step();
}

TEST(GunGame, ClimbsTheLadderToAWin) {
  Scene scene(MapText().add("weapon_bfg", {{"origin", "0 500 20"}}), with_example("gungame.lua"));
  Level& level = scene.level;
  const Entity able = scene.place(0, {});
  for (const char* weapon : {"rocket", "plasma", "lightning", "shotgun", "machinegun", "railgun", "gauntlet"}) {
    const Entity baker = scene.place(1, {300, 0, 0});
    scene.play(500ms);
    EXPECT_EQ(held_weapon(level, able), weapon);
    EXPECT_THAT(weapons_of(level, able), ElementsAre(weapon));
    EXPECT_THAT(weapons_of(level, baker), ElementsAre("rocket"));
    EXPECT_FALSE(match_outcome(level));
    frag(scene, baker, able);
    EXPECT_FALSE(scene.first("weapon_bfg") || scene.first("weapon_rocketlauncher"));
  }
  EXPECT_EQ(match_outcome(level).value_or(GameOutcome{}).winner, "p0");
  EXPECT_THAT(level.diagnostics(), IsEmpty());
}

TEST(Homing, BendsARocketIntoAPlayerWhomItWouldMiss) {
  for (const bool homes : {false, true}) {
    Scene scene(MapText(), homes ? with_example("homing.lua") : LevelOptions());
    const Entity shooter = scene.place(0, {});
    const Entity prey = scene.place(1, {1000, 450, 0});
    scene.play(1s);
    scene.level.apply(input::Fire{0, "rocket", {30, 0, 50}, {1, 0, 0}});
    scene.play(500ms);
    scene.level.restore(scene.level.save());
    scene.play(3s);
    EXPECT_EQ(scene.level.player_state(prey)->standing.attacker == shooter, homes);
    EXPECT_FALSE(scene.first("lua timer"));
    EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
  }
}

TEST(Manual, ShowsTheExampleModsAsTheyAre) {
  for (const char* name : {"gungame.lua", "homing.lua"}) {
    EXPECT_THAT(text_of("docs/mod-examples.md"), HasSubstr(example_mod(name).source)) << name;
  }
}

TEST(DoubleJump, AllowsOneMoreJumpInEitherGame) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Scene scene(map_of({}, game), with_example("double_jump.lua"));
    const Entity player = scene.place(0, {});
    scene.play(1s);
    std::vector<bool> rises;
    for (int press = 0; press < 3; ++press) {
      scene.keys[0].up = 127;
      scene.step();
      rises.push_back(velocity_of(scene.level, player).z > 200);
      scene.keys[0].up = 0;
      scene.play(300ms);
    }
    EXPECT_THAT(rises, ElementsAre(true, true, false));
    EXPECT_THAT(mod_errors(scene), IsEmpty());
  }
}

TEST(Infection, SpreadsByDeathUntilNobodyIsLeft) {
  Scene scene(MapText().add("info_player_deathmatch", {{"origin", "2000 2000 24"}}), with_example("infection.lua"));
  Level& level = scene.level;
  const std::array both{scene.place(0, {}, Team::blue), scene.place(1, {300, 0, 0}, Team::red)};
  scene.play(11s);
  const bool is_first = player_team(level, both[0]) == Team::blue;
  const Entity infected = both.at(is_first ? 0 : 1);
  const Entity other = both.at(is_first ? 1 : 0);
  EXPECT_EQ(player_team(level, other), Team::red);
  EXPECT_EQ(model_of(level, infected), "skelebot");
  EXPECT_EQ(level.player_state(infected)->speed, 400);
  EXPECT_EQ(level.health(infected), 200);
  EXPECT_FALSE(match_outcome(level));
  frag(scene, other, infected);
  EXPECT_EQ(match_outcome(level).value_or(GameOutcome{}).winner, "blue");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(Hill, ScoresForATeamThatHoldsItAlone) {
  LevelOptions options = with_example("hill.lua");
  options.settings = {{"hill_limit", "5"}};
  Scene scene(MapText(), options);
  const Vec3 hill = scene.level.shared(scene.first("misc_hill")).origin - Vec3{0, 0, 24};
  scene.place(0, hill + Vec3{60, 0, 0}, Team::red);
  scene.place(1, hill - Vec3{60, 0, 0}, Team::blue);
  scene.play(3s);
  EXPECT_EQ(team_score(scene.level, Team::red), 0);
  scene.place(1, {});
  scene.play(7s);
  EXPECT_EQ(team_score(scene.level, Team::red), 5);
  EXPECT_EQ(match_outcome(scene.level).value_or(GameOutcome{}).winner, "red");
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(SecondWind, RaisesAPlayerOnceForAFullChargeBar) {
  Scene scene(map_of({}, GameKind::et), with_example("second_wind.lua"));
  const Entity player = scene.place(0, {});
  for (const bool gets_up : {true, false}) {
    scene.play(2s);
    wound_player(scene.level, player);
    scene.play(4100ms);
    EXPECT_EQ(et::is_standing(scene.level, player), gets_up);
  }
  EXPECT_EQ(player_score(scene.level, player), 2);
  EXPECT_THAT(mod_errors(scene), IsEmpty());
}

TEST(Disguise, FollowsAHiddenPlayerUntilTheyFire) {
  Scene scene(MapText(), with_example("disguise.lua"));
  const Entity player = scene.place(0, {});
  scene.level.apply(input::ClientCommand{0, "disguise"});
  scene.keys[0].forward = 127;
  scene.play(1s);
  EXPECT_FALSE(is_visible(scene.level, player));
  EXPECT_NEAR(scene.level.shared(scene.first("misc_disguise")).origin.x, 110, 15);
  scene.keys[0].buttons = button::attack;
  scene.play(200ms);
  EXPECT_TRUE(is_visible(scene.level, player));
  EXPECT_FALSE(scene.first("misc_disguise"));
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(Timer, RunsOnceUnlessFreedAndSurvivesAReload) {
  const auto source = [](const std::string& prefix) {
    return "mod.timer('say', function(v) print('" + prefix + "' .. v.word .. level.now()) end)" + R"(
      mod.on("start", function()
        level.after(200, "say", { word = "a" })
        level.after(300, "say", { word = "b" }):free()
        level.after(900, "say", { word = "c" })
      end))";
  };
  Scene scene(MapText(), with_mod(source("")));
  scene.play(500ms);
  EXPECT_THAT(refusal_of([&] { scene.level.apply(input::LoadMod{{"test.lua", ""}}); }), HasSubstr("lua timer"));
  scene.level.apply(input::LoadMod{{"test.lua", source("new ")}});
  scene.play(2s);
  EXPECT_THAT(printed(scene), ElementsAre("a200", "new c900"));
}

}  // namespace
}  // namespace gentity::test
