// The class that holds a level's bots, and the determinism of their matches.
#include <thread>

#include "bots/bot_scene.hpp"
#include "bots/preparation.hpp"
#include "bots/skill.hpp"

namespace gentity::test {
namespace {

using bots::Activity;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Map furnished_hall() {
  return Course()
      .wall()
      .add("info_player_deathmatch", {{"origin", "400 0 24"}})
      .add("weapon_rocketlauncher", {{"origin", "-200 80 24"}})
      .add("weapon_railgun", {{"origin", "200 -80 24"}})
      .add("item_health", {{"origin", "300 80 24"}})
      .map();
}

std::uint64_t hash_of_match(Level level, bots::Bots players, std::uint32_t seed) {
  for (int count = 0; count < 3; ++count) players.add(level, {.seed = seed});
  for (int frame = 0; frame < 200; ++frame, level.frame()) players.play(level);
  return level.hash();
}

TEST(Bots, PlayTheSameMatchFromTheSameSeedWhoeverMadeTheKnowledge) {
  const Level level = Course::settled(furnished_hall());
  const auto knowledge = bots::prepare(level);
  const std::uint64_t first = hash_of_match(level.clone(), bots::Bots(knowledge), 1);
  EXPECT_EQ(hash_of_match(level.clone(), bots::Bots(knowledge), 1), first);
  EXPECT_NE(hash_of_match(level.clone(), bots::Bots(knowledge), 2), first);

  bots::Preparation preparation(level);
  while (!preparation.is_done()) std::this_thread::yield();
  EXPECT_EQ(hash_of_match(level.clone(), bots::Bots(preparation.take()), 1), first);
  EXPECT_EQ(preparation.take(), nullptr);
}

TEST(Bots, AMatchReplaysFromItsInputsWithoutThemAndWithoutAModsGoals) {
  const LuaMod mod{"goals.lua", R"(
    mod.bot_goals(function(bot) print("asked") return { { kind = "guard", place = { 300, 0, 24 } } } end)
    mod.bot_goals(function(bot) state.count = 1 end)
    mod.bot_goals(function(bot) return { { place = { math.random(100), 0, 24 } } } end))"};
  const Map map = furnished_hall();
  std::vector<Input> inputs;
  BotScene scene(map, {.lua_mods = {mod}, .input_log = [&](const Input& input) { inputs.push_back(input); }});
  Level replayed = Course::settled(map, {.lua_mods = {mod}});
  for (int count = 0; count < 3; ++count) scene.bots.add(scene.level);
  for (int frame = 0; frame < 200; ++frame) {
    scene.step();
    for (const Input& input : std::exchange(inputs, {})) replayed.apply(input);
    replayed.frame();
  }
  EXPECT_EQ(replayed.hash(), scene.level.hash());
  EXPECT_GT(player_score(replayed, ranked_players(replayed).front()), 0);
  ASSERT_EQ(scene.level.diagnostics().size(), 2);
  EXPECT_THAT(scene.level.diagnostics()[0].message, HasSubstr("may only look"));
  EXPECT_THAT(scene.level.diagnostics()[1].message, HasSubstr("may only look"));
}

TEST(Bots, AreAddedAdoptedAndRemoved) {
  BotScene scene(furnished_hall(), {.settings = {{"g_gametype", "3"}}});
  Level& level = scene.level;
  scene.add_player(Course::east, Team::red);
  EXPECT_EQ(scene.bots.add(level, {.name = "Ann", .skill = 2.5F, .handicap = 70}), 1);
  EXPECT_EQ(scene.bots.add(level, {.client = 9, .user_info = {{"model", "major"}}, .team = Team::red}), 9);
  scene.bots.adopt(level, 0, 1, 1);
  EXPECT_THAT(scene.bots.clients(), ElementsAre(0, 1, 9));
  EXPECT_EQ(player_name(level, level.player(1)), "Ann");
  EXPECT_EQ(player_team(level, level.player(1)), Team::blue);
  EXPECT_EQ(max_health_of(level, level.player(1)), 70);
  EXPECT_TRUE(is_bot(level, level.player(9)));
  EXPECT_EQ(scene.bots.status(1).skill, 2.5F);

  scene.play(500ms);
  scene.bots.remove(level, 1);
  level.apply(input::Leave{9});
  scene.play(500ms);
  EXPECT_FALSE(level.player(1));
  EXPECT_THAT(scene.bots.clients(), ElementsAre(0));
}

TEST(Bots, RefuseWhatIsOutOfRange) {
  BotScene scene(Course().map());
  const auto adding = [&](const bots::BotOptions& options) {
    return [&, options] { scene.bots.add(scene.level, options); };
  };
  for (const float skill : {0.0F, 5.5F, std::nanf("")})
    EXPECT_THAT(adding({.skill = skill}), ThrowsMessage<InputError>(HasSubstr("skill is from 1 to 5")));
  EXPECT_THAT(adding({.handicap = 0}), ThrowsMessage<InputError>(HasSubstr("handicap is from 1 to 100")));
  EXPECT_THAT(adding({.client = 64}), ThrowsMessage<InputError>(HasSubstr("numbered from 0 to 63")));
  EXPECT_THAT([&] { scene.bots.adopt(scene.level, 3, 4, 1); }, ThrowsMessage<InputError>(HasSubstr("has not joined")));
  EXPECT_THAT([&] { scene.bots.remove(scene.level, 3); }, ThrowsMessage<InputError>(HasSubstr("is not a bot")));
  for (int count = 0; count < max_clients; ++count) scene.bots.add(scene.level);
  EXPECT_THAT(adding({}), ThrowsMessage<InputError>(HasSubstr("no room")));
  scene.play(200ms);
}

TEST(Bots, StandUntilTheyHaveKnowledgeAndPlayOnAfterARestore) {
  BotScene scene(furnished_hall());
  scene.bots = bots::Bots();
  const Entity bot = scene.add_bot(Course::west);
  scene.play(500ms);
  EXPECT_EQ(scene.status(bot).activity, Activity::out);
  EXPECT_EQ(scene.state(bot).origin.x, Course::west.x);
  const std::string saved = scene.level.save();

  const auto knowledge = bots::prepare(scene.level);
  scene.bots.learn(knowledge);
  for (int run = 0; run < 2; ++run) {
    EXPECT_TRUE(scene.play_until(3s, [&] { return ammo_of(scene.level, bot, "rocket").has_value(); }));
    scene.play(2s);
    scene.level.restore(saved);
  }
  EXPECT_TRUE(bots::still_holds(*knowledge, scene.level));
  scene.level.apply(input::Set{"g_gravity", "400"});
  EXPECT_FALSE(bots::still_holds(*knowledge, scene.level));
}

TEST(Bots, GiveUpALifeInWhichTheyFallOutOfTheMap) {
  BotScene scene(
      MapBuilder().box({{0, 0, 0}, {8, 8, 8}}).entity("info_player_deathmatch", {{"origin", "500 0 0"}}).build());
  const Entity bot = scene.add_bot({500, 0, 0});
  scene.play(1s);
  EXPECT_EQ(scene.status(bot).activity, Activity::idle);
  EXPECT_TRUE(scene.play_until(4s, [&] { return !is_living(scene.level, bot); }));
}

TEST(BotSkill, AFractionLiesBetweenItsNeighbours) {
  EXPECT_FLOAT_EQ(bots::skill_at(4.5F).reaction, (bots::skill_at(4).reaction + bots::skill_at(5).reaction) / 2);
  EXPECT_EQ(bots::skill_at(1).level, 1);
  EXPECT_EQ(bots::skill_at(5).level, 5);
}

}  // namespace
}  // namespace gentity::test
