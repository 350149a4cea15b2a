// Aim, weapons, footwork, items and holdables in the arena game.
#include "bots/bot_scene.hpp"
#include "bots/skill.hpp"
#include "engine/level/hook_table.hpp"

namespace gentity::test {
namespace {

/// A square room, 1,200 units across.
MapBuilder wide_room() {
  MapBuilder room;
  room.box({{-600, -600, -16}, {600, 600, 0}}).entity("info_player_deathmatch", {{"origin", "-500 -500 24"}});
  room.box({{-616, -600, 0}, {-600, 600, 400}}).box({{600, -600, 0}, {616, 600, 400}});
  room.box({{-600, -616, 0}, {600, -600, 400}}).box({{-600, 600, 0}, {600, 616, 400}});
  return room;
}

const Map& empty_room() {
  static const Map map = wide_room().build();
  return map;
}

/// Adds up the damage that is meant for a player, god or not.
std::shared_ptr<int> count_damage(Level& level, Entity player) {
  auto sum = std::make_shared<int>(0);
  observe<hook::Damage>(level, [sum, player](const Level& /*level*/, const hook::Damage& event) {
    if (event.target == player) *sum += event.hit.amount;
  });
  return sum;
}

void pin(BotScene& scene, Entity player) {
  set_player_speed(scene.level, player, 0);
  scene.level.set(player, Trait::no_knockback);
  scene.protect(player);
}

TEST(BotFighting, TheWeaponSuitsTheRange) {
  for (const auto& [distance, weapon] : {std::pair(60.0F, "shotgun"), {400.0F, "rocket"}, {1000.0F, "railgun"}}) {
    BotScene scene(empty_room());
    const Entity bot = scene.add_bot({-500, 0, 24}, 0, {.skill = 5});
    pin(scene, bot);
    pin(scene, scene.add_player({-500 + distance, 0, 24}));
    for (const char* given : {"shotgun", "rocket", "railgun"}) scene.give(bot, given, 20);
    scene.play(3s);
    EXPECT_EQ(held_weapon(scene.level, bot), weapon) << distance;
  }
}

TEST(BotFighting, ItKeepsItsOwnBlastAwayAndItsFireOffATeamMate) {
  BotScene scene(empty_room(), {.settings = {{"g_gametype", "3"}}});
  const Entity bot = scene.add_bot({0, 0, 24}, 0, {.team = Team::red});
  pin(scene, bot);
  for (const char* weapon : {"machinegun", "gauntlet"}) take_weapon(scene.level, bot, weapon);
  scene.give(bot, "rocket", 10);
  pin(scene, scene.add_player({70, 0, 24}, Team::blue));
  const auto has_fired = [&] { return ammo_of(scene.level, bot, "rocket") != 10; };
  EXPECT_FALSE(scene.play_until(2s, has_fired));
  pin(scene, scene.add_player({40, 0, 24}, Team::red));
  scene.put(1, {500, 0, 24}, 0);
  scene.put(2, {140, 0, 24}, 0);
  EXPECT_FALSE(scene.play_until(2s, has_fired));
  scene.put(2, {140, 200, 24}, 0);
  EXPECT_TRUE(scene.play_until(2s, has_fired));
}

/// The damage that a bot's plasma does to a player who runs across its view.
int damage_to_a_runner(float skill) {
  BotScene scene(empty_room());
  const Entity bot = scene.add_bot({-300, 0, 24}, 0, {.skill = skill});
  pin(scene, bot);
  take_weapon(scene.level, bot, "machinegun");
  scene.give(bot, "plasma", 200);
  const Entity runner = scene.add_player({300, 500, 24});
  scene.protect(runner);
  scene.level.set(runner, Trait::no_knockback);
  const auto damage = count_damage(scene.level, runner);
  for (const int side : {127, -127, 127}) {
    scene.keys[1].right = static_cast<std::int8_t>(side);
    scene.keys[1].angles = command_angles(scene.state(runner), {});
    scene.play(3s);
  }
  return *damage;
}

TEST(BotFighting, AGoodBotLeadsItsShots) {
  // Nine seconds are 90 balls of 20 each, and one that is not led passes 96 units behind.
  const int by_the_best = damage_to_a_runner(5);
  EXPECT_GT(by_the_best, 700);
  EXPECT_LT(damage_to_a_runner(1), by_the_best * 2 / 3);
}

/// How many of eight rockets hit a bot that runs straight at them.
int rockets_that_hit(float skill) {
  BotScene scene(empty_room(), {.mods = {with_goals({{.place = Vec3{560, 16, 24}}})}});
  const Entity bot = scene.add_bot({}, 0, {.skill = skill});
  scene.protect(bot);
  const Entity shooter = scene.add_player({-550, 550, 24});
  set_powerup(scene.level, shooter, "invisibility", 600s);
  const auto damage = count_damage(scene.level, bot);
  int hits = 0;
  for (int shot = 0; shot < 8; ++shot) {
    scene.put(0, {-500, 16, 24}, 0);
    scene.play(400ms);
    shoot(scene.level, shooter, "rocket", {500, 16, 30}, {-1, 0, 0});
    scene.play(1200ms);
    hits += std::exchange(*damage, 0) >= 100 ? 1 : 0;
  }
  return hits;
}

TEST(BotFighting, AGoodBotDodgesRockets) {
  EXPECT_EQ(rockets_that_hit(5), 0);
  EXPECT_GE(rockets_that_hit(1), 6);
}

TEST(BotFighting, ItStrafesTurnsSmoothlyAndStaysOnAPlatform) {
  MapBuilder platform;
  platform.box({{-300, -160, -16}, {300, 160, 0}}).entity("info_player_deathmatch", {{"origin", "-200 0 24"}});
  platform.entity("trigger_hurt", {{"dmg", "1000"}}, Bounds{{-2000, -2000, -300}, {2000, 2000, -200}});
  BotScene scene(platform.build());
  const Entity bot = scene.add_bot({-200, 0, 24}, 90);
  scene.give(bot, "lightning", -1);
  const Entity enemy = scene.add_player({100, 0, 24});
  pin(scene, enemy);
  float sideways = 0;
  int reversals = 0;
  float last_turn = 0;
  for (int frame = 0; frame < 400; ++frame) {
    const float yaw = scene.state(bot).view_angles.y;
    scene.step();
    const PlayerState& state = scene.state(bot);
    const float turn = std::remainder(state.view_angles.y - yaw, 360.0F);
    ASSERT_LE(std::fabs(turn), bots::skill_at(4).turn_speed / 20 + 0.1F) << frame;
    if (std::fabs(turn) > 2 && std::fabs(last_turn) > 2 && turn * last_turn < 0) ++reversals;
    last_turn = turn;
    sideways += std::fabs(dot(state.velocity, axes_of(state.view_angles).right)) / 400;
    ASSERT_GT(state.origin.z, 20) << frame;
  }
  EXPECT_GT(sideways, 120);
  EXPECT_LT(reversals, 40);
}

TEST(BotFighting, TheBestSkillBeatsTheWorst) {
  BotScene scene(wide_room()
                     .box({{-100, -100, 0}, {100, 100, 400}})
                     .entity("info_player_deathmatch", {{"origin", "500 500 24"}})
                     .entity("weapon_rocketlauncher", {{"origin", "-300 300 24"}})
                     .build());
  const int worst = scene.bots.add(scene.level, {.skill = 1});
  const int best = scene.bots.add(scene.level, {.skill = 5});
  scene.play(60s);
  EXPECT_GT(player_score(scene.level, scene.level.player(best)),
            2 * player_score(scene.level, scene.level.player(worst)) + 1);
}

TEST(BotItems, ItFetchesWhatItLacksMost) {
  const Map map = Course()
                      .add("item_health_large", {{"origin", "-300 0 24"}})
                      .add("item_armor_shard", {{"origin", "100 80 24"}})
                      .add("weapon_railgun", {{"origin", "300 0 24"}})
                      .map();
  for (const auto& [health, item] : {std::pair(100, "weapon_railgun"), {20, "item_health_large"}}) {
    BotScene scene(map);
    const Entity bot = scene.add_bot({0, 0, 24}, 0, {.skill = 5});
    scene.level.apply(input::Condition{.client = 0, .health = health});
    scene.play(300ms);
    EXPECT_EQ(scene.status(bot).doing, std::string("fetch ") + item);
    EXPECT_TRUE(scene.play_until(8s, [&] { return armor_of(scene.level, bot) == 5; }));
  }
}

TEST(BotItems, ItLeavesBaitInAPit) {
  MapBuilder map;
  map.box({{-400, -100, -16}, {0, 100, 0}}).box({{0, -100, -216}, {128, 100, -200}});
  map.entity("info_player_deathmatch", {{"origin", "-300 0 24"}}).entity("item_health_mega", {{"origin", "64 0 -176"}});
  for (const char* origin : {"-350 50 24", "-100 -50 24"}) map.entity("item_armor_shard", {{"origin", origin}});
  BotScene scene(map.build());
  const Entity bot = scene.add_bot({-200, 0, 24});
  EXPECT_FALSE(scene.play_until(15s, [&] { return scene.state(bot).origin.z < 0; }));
  EXPECT_EQ(armor_of(scene.level, bot), 10);
}

TEST(BotItems, ItLeavesTheOtherTeamsRune) {
  const Map map = Course()
                      .add("item_guard", {{"origin", "-300 0 24"}, {"spawnflags", "4"}})
                      .add("item_doubler", {{"origin", "400 0 24"}, {"spawnflags", "2"}})
                      .map();
  BotScene scene(map, {.settings = {{"g_gametype", "3"}, {"g_runes", "1"}}});
  const Entity bot = scene.add_bot({-200, 0, 24}, 0, {.team = Team::red});
  scene.play(200ms);
  EXPECT_EQ(scene.status(bot).doing, "fetch item_doubler");
}

TEST(BotItems, ItGivesUpALifeInAWallOrAPit) {
  Course course;
  course.ledge(300).add("info_player_deathmatch", {{"origin", "400 0 324"}});
  course.add("item_armor_shard", {{"origin", "300 0 324"}});
  BotScene scene(course.map());
  const Entity buried = scene.add_bot({350, 0, 100});
  const auto has_died = [&] { return !is_living(scene.level, buried); };
  EXPECT_TRUE(scene.play_until(3s, has_died));
  scene.put(0, Course::west, 0);
  EXPECT_FALSE(scene.play_until(14s, has_died));
  EXPECT_TRUE(scene.play_until(3s, has_died));
}

TEST(BotItems, ItUsesAMedkitWhenHurtAndComesBackWhenDead) {
  BotScene scene(Course().map());
  const Entity bot = scene.add_bot(Course::west);
  set_holdable(scene.level, bot, "medkit");
  scene.level.apply(input::Condition{.client = 0, .health = 80});
  scene.play(500ms);
  EXPECT_EQ(holdable_of(scene.level, bot), "medkit");
  scene.level.apply(input::Condition{.client = 0, .health = 30});
  scene.play(500ms);
  EXPECT_GT(scene.level.health(bot), 100);

  slay(scene.level, bot);
  scene.step();
  EXPECT_EQ(scene.status(bot).activity, bots::Activity::out);
  EXPECT_TRUE(scene.play_until(3s, [&] { return is_living(scene.level, bot); }));
}

}  // namespace
}  // namespace gentity::test
