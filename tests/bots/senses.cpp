// What bots know, and how soon.
#include "bots/bot_scene.hpp"
#include "bots/skill.hpp"

namespace gentity::test {
namespace {

/// The hall, cut in two by a wall with no way through.
Map split_hall() {
  return Course().block({{-8, -128, 0}, {8, 128, 1024}}).add("item_armor_body", {{"origin", "-100 80 24"}}).map();
}

/// Where a bot goes and looks while an enemy is behind the wall.
std::vector<Vec3> track_of_bot(const Map& map, Vec3 enemy_at, bool enemy_fires) {
  BotScene scene(map);
  const Entity bot = scene.add_bot(Course::west);
  scene.add_player(enemy_at);
  std::vector<Vec3> track;
  for (int frame = 0; frame < 80; ++frame) {
    scene.keys[1].buttons = enemy_fires && frame > 0 ? button::attack : 0;
    scene.step();
    EXPECT_FALSE(scene.is_firing(bot));
    track.insert(track.end(), {scene.state(bot).origin, scene.state(bot).view_angles});
  }
  return track;
}

TEST(BotSenses, AnEnemyBehindAWallChangesNothingUntilTheyMakeANoise) {
  const Map map = split_hall();
  const std::vector<Vec3> usual = track_of_bot(map, {100, 80, 24}, false);
  EXPECT_EQ(track_of_bot(map, {400, -80, 24}, false), usual);
  EXPECT_NE(track_of_bot(map, {100, 80, 24}, true), usual);
}

/// How long a bot that cannot move takes to fire at an enemy 600 units east of it; `Time::max()` if it never does.
Time time_to_fire(float skill, float yaw, const std::function<void(BotScene&, Entity enemy)>& prepare = {}) {
  static const Map map = Course().map();
  BotScene scene(map);
  const Entity bot = scene.add_bot({-300, 0, 24}, yaw, {.skill = skill});
  set_move_type(scene.level, bot, MoveType::freeze);
  const Entity enemy = scene.add_player({300, 0, 24});
  if (prepare) prepare(scene, enemy);
  const Time start = scene.level.now();
  return scene.play_until(3s, [&] { return scene.is_firing(bot); }) ? scene.level.now() - start : Time::max();
}

TEST(BotSenses, ABetterBotReactsSooner) {
  Time slower = Time::max();
  for (const float skill : {1.0F, 3.0F, 5.0F}) {
    const Time time = time_to_fire(skill, 0);
    EXPECT_LT(time, slower) << skill;
    EXPECT_GE(to_seconds(time), bots::skill_at(skill).reaction) << skill;
    slower = time;
  }
}

TEST(BotSenses, AnEnemyBehindItsBackIsNoticedOnlyByAHit) {
  EXPECT_EQ(time_to_fire(5, 180), Time::max());
  const Time time = time_to_fire(5, 180, [](BotScene& scene, Entity enemy) {
    scene.step();
    scene.level.apply(input::Damage{scene.level.player(0), 20, enemy, Means::railgun});
  });
  EXPECT_LT(time, 1500ms);
}

TEST(BotSenses, AnInvisibleEnemyIsNotSeenFromAfar) {
  EXPECT_EQ(
      time_to_fire(5, 0, [](BotScene& scene, Entity enemy) { set_powerup(scene.level, enemy, "invisibility", 30s); }),
      Time::max());
}

TEST(BotSenses, APlayerWithNoTargetIsLeftAlone) {
  const auto cheat = [](BotScene& scene, Entity /*enemy*/) {
    scene.level.apply(input::Set{"sv_cheats", "1"});
    scene.level.apply(input::ClientCommand{1, "notarget"});
  };
  EXPECT_EQ(time_to_fire(5, 0, cheat), Time::max());
}

TEST(BotSenses, ItLearnsThatAnItemIsGoneOnlyByLooking) {
  const Map map = Course().wall().add("item_armor_body", {{"origin", "100 100 24"}}).map();
  BotScene scene(map);
  scene.add_player({100, 100, 24});
  scene.play(100ms);
  ASSERT_EQ(armor_of(scene.level, scene.level.player(0)), 100);
  scene.level.apply(input::Leave{0});
  const Entity bot = scene.add_bot({-400, 100, 24});
  scene.play(500ms);
  EXPECT_EQ(scene.status(bot).doing, "fetch item_armor_body");
}

}  // namespace
}  // namespace gentity::test
