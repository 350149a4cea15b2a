// The short cuts that movers take, against the plain way.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/level/movers/solid_moves.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

Vec3 spot_on_floor(std::mt19937& dice) {
  return {static_cast<float>(dice() % 1600) - 800, static_cast<float>(dice() % 1600) - 800, 0};
}

/// Movers of several kinds, some of them in teams, with items among them.
Map fairground(std::mt19937& dice, GameKind game) {
  MapText source;
  for (int i = 0; i < 300; ++i) {
    const Vec3 spot = spot_on_floor(dice);
    const std::string origin = fmt::format("{} {} 16", spot.x, spot.y);
    std::vector<KeyValue> keys{{"origin", origin}, {"speed", std::to_string(2 + dice() % 60)}};
    if (dice() % 8 == 0) keys.push_back({"team", std::to_string(dice() % 8)});
    const auto kind = dice() % 4;
    if (kind == 0) keys.insert(keys.end(), {{"targetname", "door"}, {"angle", std::to_string(dice() % 360)}});
    const std::array classes{"func_door", "func_bobbing", "func_rotating", "func_pendulum"};
    source.add(classes.at(kind), keys, Bounds{{-24, -12, 1}, {24, 12, 32}} + spot);
    if (dice() % 10 == 0) source.add("item_health", {{"origin", fmt::format("{} {} 80", spot.x + 20, spot.y)}});
  }
  return Map::from_source(source.text(), "test.map", game);
}

TEST(ManyMovers, MoveAsTheyDoWithoutShortCuts) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    std::mt19937 dice(7);
    const Map map = fairground(dice, game);
    Scene quick(map);
    Scene plain(map, {.sleep = false});
    for (int round = 0; round < 8; ++round) {
      const Vec3 spot = spot_on_floor(dice) + Vec3{0, 0, 64};
      for (Scene* scene : {&quick, &plain}) {
        scene->place(round, spot, Team::red);
        scene->keys.at(round).forward = 127;
        for (const Entity door : scene->level.named("door")) scene->level.use(door, {}, {});
        scene->play(500ms);
      }
      ASSERT_EQ(quick.level.hash(), plain.level.hash()) << "round " << round;
    }
    EXPECT_TRUE(quick.log == plain.log);
    EXPECT_FALSE(quick.times("reached", "func_door").empty());
  }
}

TEST(SolidMoves, FindsTheSameMovesScannedOrIndexed) {
  std::mt19937 dice(3);
  Level level = open_level(fairground(dice, GameKind::arena));
  std::vector<Entity> solids = level.entities();
  std::erase_if(solids, [&](Entity entity) { return level.classname(entity) != "func_bobbing"; });

  SolidMoves moves(true);
  std::vector<std::pair<Entity, Bounds>> made;
  std::size_t found = 0;
  for (int step = 0; step < 4000; ++step) {
    if (dice() % 10 == 0) {
      const Entity solid = solids.at(dice() % solids.size());
      SharedState& shared = level.shared(solid);
      level.link(solid);
      const SolidPose from = pose_of(shared);
      const Bounds before = shared.link.bounds;
      shared.origin.x += 16;
      level.link(solid);
      moves.add(level, solid, from);
      made.emplace_back(solid, merged(before, shared.link.bounds));
    } else if (dice() % 200 == 0) {
      made.resize(made.size() * 3 / 4);
      moves.keep_first(made.size());
    }
    const SharedState probe{.origin = spot_on_floor(dice), .box = grown({}, 100.5F)};
    std::vector<Entity> expected;
    for (const auto& [solid, swept] : made) {
      if (overlap(swept, probe.box + probe.origin)) expected.push_back(solid);
    }
    const std::vector<const SolidMove*> near = moves.near(probe);
    ASSERT_TRUE(std::ranges::equal(near, expected, {}, &SolidMove::solid)) << "step " << step;
    found += expected.size();
  }
  EXPECT_GT(found, 1000U);
}

}  // namespace
}  // namespace gentity::test
