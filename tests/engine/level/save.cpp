// Saves, hashes and sleep: none of them may change what a level does.
#include <gmock/gmock.h>

#include <thread>

#include "support/scene.hpp"

namespace gentity::test {
namespace {

Map fight_map() {
  MapText source;
  for (const float at : {-632.0F, 600.0F}) {
    source.block({{at, -632, 0}, {at + 32, 632, 400}}).block({{-632, at, 0}, {632, at + 32, 400}});
  }
  source.block({{-600, 400, 0}, {-400, 600, 60}}, "common/nodrop")
      .add("func_door", {{"angle", "90"}, {"team", "gate"}}, Bounds{{0, 0, 0}, {16, 96, 128}})
      .add("func_door", {{"angle", "270"}, {"team", "gate"}}, Bounds{{0, -96, 0}, {16, 0, 128}})
      .add("func_plat", {{"height", "90"}}, Bounds{{200, 200, 92}, {360, 360, 100}})
      .add("func_bobbing", {{"height", "60"}}, Bounds{{-360, -360, 40}, {-200, -200, 56}})
      .add("trigger_push", {{"target", "apex"}}, Bounds{{300, -400, 0}, {400, -300, 16}})
      .add("target_position", {{"targetname", "apex"}, {"origin", "0 0 300"}})
      .add("func_timer", {{"target", "gun"}, {"random", "0.5"}, {"spawnflags", "1"}})
      .add("shooter_grenade", {{"targetname", "gun"}, {"origin", "0 300 200"}, {"random", "40"}});
  int count = 0;
  for (const char* item : {"item_armor_body", "item_health", "weapon_railgun", "holdable_teleporter", "ammo_rockets"}) {
    const std::string x = std::to_string(200 * count++ - 450);
    source.add(item, {{"origin", x + " 150 20"}}).add("info_player_deathmatch", {{"origin", x + " -500 24"}});
  }
  return Map::from_source(source.text(), "fight.map", GameKind::arena);
}

/// The inputs of a brawl depend only on the frame's number, so any level can be played on from any frame.
void play_frame(Level& level, int players) {
  static constexpr std::array weapons{"gauntlet", "machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun",
                                      "plasma",   "bfg",        "hook",    "nailgun", "prox",   "chaingun"};
  const auto frame = static_cast<int>(level.now() / 50ms);
  for (int client = 0; client < players; ++client) {
    Random dice(1 + client + 100 * (frame / 10));
    if (frame == 0) {
      level.apply(input::Join{.client = client, .in_transit = true});
      const int row = client / 8;
      level.apply(
          input::Place{client, {static_cast<float>(client % 8 * 140 - 520), static_cast<float>(row * 250 - 420), 150}});
    }
    const std::size_t weapon = client % weapons.size();
    level.apply(input::Give{client, weapons.at(weapon), 50});
    const auto key = [&] { return static_cast<std::int8_t>(127 * (static_cast<int>(dice.pick(3)) - 1)); };
    level.apply(input::Move{
        client,
        {.time = level.next_frame_time(),
         .angles = {static_cast<std::uint16_t>(dice.pick(8000)), static_cast<std::uint16_t>(dice.next()), 0},
         .buttons = static_cast<std::uint16_t>(dice.pick(8) & 5),
         .weapon = static_cast<std::uint8_t>(weapon + 1),
         .forward = key(),
         .right = key(),
         .up = key()}});
  }
  level.frame();
}

std::uint64_t play_until(Level& level, Time end, int players) {
  while (level.now() < end) play_frame(level, players);
  return level.hash();
}

TEST(Fight, IsTheSameWithSleepOff) {
  const Map map = fight_map();
  Level sleeping = open_level(map);
  Level restless = open_level(map, {.sleep = false});
  for (Time end = 500ms; end <= 30s; end += 500ms) {
    ASSERT_EQ(play_until(sleeping, end, 32), play_until(restless, end, 32)) << "at " << end.count();
  }
  int deaths = 0;
  for (int client = 0; client < 32; ++client) deaths += sleeping.player_state(sleeping.player(client))->standing.deaths;
  EXPECT_GT(deaths, 32);
  EXPECT_TRUE(sleeping.diagnostics().empty()) << to_string(sleeping.diagnostics().front());
}

TEST(Fight, IsTheSameWhenRestoredAtEveryFrame) {
  const Map map = fight_map();
  Level unbroken = open_level(map);
  Level broken = open_level(map);
  while (broken.now() < 10s) {
    play_frame(broken, 32);
    Level other = open_level(map, {.seed = 99});
    other.restore(broken.save());
    broken = std::move(other);
  }
  EXPECT_EQ(play_until(broken, 15s, 32), play_until(unbroken, 15s, 32));
}

TEST(Fight, EndsTheSameFromASaveOfAnyFrame) {
  Level level = open_level(fight_map());
  std::vector<std::string> saves;
  for (; level.now() < 5s; play_frame(level, 8)) saves.push_back(level.save());
  const std::uint64_t final_hash = level.hash();
  for (std::size_t frame = 0; frame < saves.size(); ++frame) {
    level.restore(saves[frame]);
    ASSERT_EQ(play_until(level, 5s, 8), final_hash) << "from frame " << frame;
  }
}

// This runs under g++ and clang. It changes whenever behaviour or saved state does: update it then, and only then.
TEST(Fight, HasTheSameHashWithEveryCompiler) {
  Level level = open_level(fight_map());
  EXPECT_EQ(play_until(level, 30s, 32), 5905489579630001619U);
}

TEST(Fight, DependsOnTheSeedButNotOnObserversOrOtherLevels) {
  const Map map = fight_map();
  std::array<std::uint64_t, 3> hashes{};
  const auto play = [&](std::size_t which, const LevelOptions& options) {
    Level level = open_level(map, options);
    hashes.at(which) = play_until(level, 5s, 8);
  };
  {
    const std::jthread plain(play, 0, LevelOptions{});
    const std::jthread observed(play, 1, LevelOptions{.event_log = [](const LogEvent& /*event*/) {}});
    const std::jthread reseeded(play, 2, LevelOptions{.seed = 2});
  }
  EXPECT_EQ(hashes[0], hashes[1]);
  EXPECT_NE(hashes[0], hashes[2]);
}

TEST(Save, ThatDoesNotFitIsRefusedByNameAndChangesNothing) {
  const Map map = fight_map();
  Level modded = open_level(map, {.mods = {[](Registry& registry) { registry.add({.name = "totem"}); }}});
  modded.spawn("totem");
  Level level = open_level(map);
  const std::uint64_t before = level.hash();
  const auto refusal = [&](const std::string& bytes) -> std::string {
    try {
      level.restore(bytes);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  };
  EXPECT_THAT(refusal(modded.save()), testing::HasSubstr("class 'totem'"));
  EXPECT_THAT(refusal(Scene(MapText()).level.save()), testing::HasSubstr("of the map test, not fight"));
  EXPECT_THAT(refusal(level.save().substr(0, 500)), testing::HasSubstr("damaged"));
  EXPECT_THAT(refusal("hello"), testing::HasSubstr("not a gentity save"));
  EXPECT_EQ(level.hash(), before);
}

TEST(Sleep, ARestingGrenadeWakesForASolidLinkedOverIt) {
  Scene scene{MapText()};
  scene.place(0, {500, 0, 0});
  scene.level.apply(input::Fire{.missile = "grenade", .from = {0, 0, 8}, .velocity = Vec3{}, .fuse = 60s});
  scene.play(5s);
  ASSERT_TRUE(scene.level.find_net(scene.first("grenade"))->pos.is_stationary());
  scene.place(1, {0, 0, -0.05F});
  scene.step();
  EXPECT_THAT(scene.times("explode", "grenade"), testing::ElementsAre(5050ms));
}

}  // namespace
}  // namespace gentity::test
