// The mods, type definitions and manual that come with gentity.
#include <sstream>

#include "lua/mod_scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(AirStrike, FollowsAThrownCanisterAndCreditsTheThrower) {
  LevelOptions options{.lua_mods = {example_mod("airstrike.lua")}};
  Scene scene(MapText(), options);
  options.sleep = false;
  Scene oracle(MapText(), options);
  for (Scene* each : {&scene, &oracle}) {
    each->place(0, {});
    each->play(500ms);
    for (int tries = 0; tries < 2; ++tries) each->level.apply(input::ClientCommand{0, "airstrike"});
    each->step();
    EXPECT_THAT(sent(each->level), ElementsAre(HasSubstr("ready in 30 s")));
    const Entity canister = each->first("airstrike_canister");
    EXPECT_EQ(each->level.find_net(canister)->type, EntityType::missile);
    each->play(3s);
    const Vec3 mark = each->level.shared(canister).origin;
    each->place(1, {mark.x, mark.y, 0});
  }
  oracle.play(1500ms);
  scene.play(1500ms);
  oracle.level.restore(oracle.level.save());
  oracle.play(3s);
  scene.play(3s);
  EXPECT_EQ(scene.times("explode", "airstrike_bomb").size(), 10);
  EXPECT_EQ(scene.level.player_state(scene.level.player(0))->standing.score, 1);
  EXPECT_FALSE(scene.first("airstrike_canister") || scene.first("airstrike_plane") || scene.first("airstrike_bomb"));
  EXPECT_EQ(scene.level.hash(), oracle.level.hash());
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(AirStrike, ComesFromTheConsoleOrAMapButNotThroughARoof) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    const MapText map = MapText()
                            .block({{2000, -100, 200}, {2200, 100, 210}})
                            .add("target_airstrike", {{"targetname", "strike"}, {"origin", "-2000 0 8"}});
    Scene scene(map_of(map, game), {.lua_mods = {example_mod("airstrike.lua")}});
    scene.level.apply(input::Use{scene.named("strike")});
    for (const char* text : {"airstrike 1 2", "airstrike 2100 0 0", "airstrike 0 0 0", "airstrike 0 0 0"}) {
      scene.level.apply(input::ConsoleCommand{text});
    }
    scene.play(4s);
    EXPECT_THAT(printed(scene), ElementsAre(HasSubstr("in sight"), HasSubstr("usage"), HasSubstr("under cover"),
                                            HasSubstr("in sight"), HasSubstr("busy")));
    EXPECT_EQ(scene.times("explode", "airstrike_bomb").size(), 20);
    EXPECT_THAT(mod_errors(scene), IsEmpty());
  }
}

TEST(Sentry, ShootsUntilItIsSwitchedOffAndComesBackWhenDestroyed) {
  Scene scene(
      MapText()
          .add("misc_sentry", {{"origin", "300 0 40"}, {"targetname", "gun"}, {"target", "news"}, {"respawn", "1"}})
          .add("target_print", {{"targetname", "news"}, {"message", "down"}}),
      {.lua_mods = {example_mod("sentry.lua")}});
  const Entity gun = scene.named("gun");
  scene.place(0, {});
  scene.play(1500ms);
  EXPECT_EQ(scene.times("pain", "player").size(), 2);
  scene.level.apply(input::Use{gun});
  scene.level.apply(input::Damage{gun, 100});
  EXPECT_EQ(scene.times("announce", "target_print").size(), 1);
  scene.play(2s);
  EXPECT_EQ(scene.times("pain", "player").size(), 2);
  EXPECT_EQ(scene.level.health(gun), 100);
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

TEST(Instagib, KillsWithOneShotAndHasNoPickups) {
  Scene scene(MapText().add("weapon_bfg", {{"origin", "0 0 20"}}), {.lua_mods = {example_mod("instagib.lua")}});
  scene.place(0, {});
  const Entity victim = scene.place(1, {500, 0, 0});
  scene.play(1500ms);
  scene.keys[0].buttons = button::attack;
  scene.play(100ms);
  EXPECT_LE(scene.level.health(victim), 0);
  EXPECT_THAT(scene.times("pickup", "player"), IsEmpty());
  scene.level.apply(input::ClientCommand{1, "record"});
  scene.step();
  EXPECT_THAT(sent(scene.level), Contains(HasSubstr("p0^7 had 1 in a row")));
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
}

Lines examples_in_manual(const std::string& fence) {
  const std::string manual = text_of("docs/mods.md");
  Lines examples;
  for (std::size_t at = 0; (at = manual.find("```" + fence + '\n', at)) != std::string::npos;) {
    at = manual.find('\n', at) + 1;
    examples.push_back(manual.substr(at, manual.find("```", at) - at));
  }
  return examples;
}

TEST(Manual, HasExamplesThatDoWhatItSays) {
  LevelOptions options;
  for (const std::string& source : examples_in_manual("lua")) {
    options.lua_mods.push_back({std::to_string(options.lua_mods.size()) + ".lua", source});
  }
  ASSERT_EQ(options.lua_mods.size(), 4);
  Scene scene(MapText()
                  .add("trap_mine", {{"dmg", "500"}})
                  .add("func_door", {{"targetname", "door"}, {"toll", "50"}}, Bounds{{500, 0, 0}, {520, 90, 90}}),
              options);
  scene.level.apply(input::Use{scene.named("door"), scene.place(0, {})});
  scene.play(3s);
  EXPECT_THAT(scene.times("reached", "func_door"), IsEmpty());
  EXPECT_THAT(scene.times("announce", "player"), ElementsAre(3s));
  for (const char* answer : {"p0 died 1 times", "p0 died 0 times"}) {
    scene.level.apply(input::ClientCommand{0, "deaths"});
    scene.step();
    EXPECT_THAT(sent(scene.level), Contains(HasSubstr(answer)));
    scene.level.apply(input::ConsoleCommand{"forget"});
  }
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
  EXPECT_THAT(load_error(examples_in_manual("lua refused").at(0)),
              HasSubstr("the variable 'frames' outlives this call, so it cannot change"));
}

TEST(Manual, HasACommandThatRuns) {
  std::istringstream words(examples_in_manual("sh").at(0));
  Lines arguments;
  for (std::string word; words >> word;)
    arguments.push_back(word.starts_with("assets/") ? source_file(word).native() : word);
  const Finished run = run_gentity({arguments.begin() + 1, arguments.end()});
  EXPECT_EQ(run.status, 0) << run.err;

  const ScratchFolder folder;
  const Finished broken = run_gentity({"run", "--mod", folder.write("broken.lua", "\nmod.clas()")});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("broken.lua:2:"));
}

}  // namespace
}  // namespace gentity::test
