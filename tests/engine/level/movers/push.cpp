#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace gentity::test {
namespace {

/// A vehicle that drives 400 units along x when used, with an item and a player ahead of it and a player on top.
class Vehicle : public testing::Test {
 protected:
  void drive(MapText source, const std::string& spawnflags = "0") {
    source.add(
        "func_door",
        {{"targetname", "vehicle"}, {"lip", "-270"}, {"speed", "200"}, {"wait", "100"}, {"spawnflags", spawnflags}},
        Bounds{{-128, -100, 0}, {0, 100, 64}});
    scene.emplace(source.add("item_armor_shard", {{"origin", "60 -60 16"}}));
    scene->play(500ms);
    walker = scene->place(0, {100, 50, 0});
    rider = scene->place(1, {-64, 0, 64});
    item = scene->first("item_armor_shard");
    scene->play(200ms);
    scene->level.use(scene->named("vehicle"), {}, {});
  }

  [[nodiscard]] float x_of(Entity entity) const {
    const PlayerState* player = scene->level.player_state(entity);
    return player != nullptr ? player->origin.x : scene->level.find_net(entity)->pos.base.x;
  }

  static MapText walled() { return MapText().block({{200, 0, 0}, {232, 200, 60}}); }

  std::optional<Scene> scene;
  Entity walker;
  Entity rider;
  Entity item;
};

TEST_F(Vehicle, PushesAndCarriesInTheOpenAndHurtsNobody) {
  drive(MapText());
  scene->play(2500ms);
  EXPECT_FLOAT_EQ(scene->level.shared(scene->named("vehicle")).origin.x, 400);
  EXPECT_GT(x_of(walker), 414);
  EXPECT_GT(x_of(item), 414);
  EXPECT_NEAR(x_of(rider), 400 - 64, 0.1);
  EXPECT_TRUE(scene->times("pain", "player").empty());
  EXPECT_TRUE(scene->times("blocked", "func_door").empty());
}

TEST_F(Vehicle, PutsEverythingBackAndReversesAtAWall) {
  drive(walled());
  const auto positions = [&] {
    return std::vector{scene->level.shared(scene->named("vehicle")).origin.x, x_of(walker), x_of(rider), x_of(item)};
  };
  std::vector<float> before;
  for (int frame = 0; frame < 100 && scene->times("blocked", "func_door").empty(); ++frame) {
    before = positions();
    scene->step();
  }
  for (std::size_t i = 0; i < before.size(); ++i) EXPECT_NEAR(positions()[i], before[i], 0.001) << i;
  scene->play(2s);
  EXPECT_EQ(positions()[0], 0);
  EXPECT_EQ(scene->times("pain", "player").size(), 1U);
}

TEST_F(Vehicle, ThatIsACrusherKeepsOn) {
  drive(walled(), "4");
  scene->play(6s);
  EXPECT_LE(scene->level.health(walker), 0);
  EXPECT_GT(scene->level.health(rider), 100);
}

TEST_F(Vehicle, CanBeUsedAgainAfterAModHasPutItElsewhere) {
  drive(MapText());
  scene->play(500ms);
  const Entity vehicle = scene->named("vehicle");
  scene->level.set_origin(vehicle, {0, 900, 0});
  scene->level.use(vehicle, {}, {});
  scene->play(10s);
  EXPECT_EQ(scene->level.shared(vehicle).origin, Vec3{});
}

TEST(Mover, OfAModCarriesARiderAndStopsExactlyAtItsDestination) {
  const Mod lifts = [](Registry& registry) { registry.add({.name = "lift", .reached = stop_mover}); };
  Scene scene(MapText(), {.mods = {lifts}});
  const Entity lift = scene.level.spawn("lift", {0, 0, 8});
  scene.level.shared(lift).box = {{-64, -64, -8}, {64, 64, 8}};
  scene.level.shared(lift).contents = contents::solid;
  scene.level.link(lift);
  const Entity rider = scene.place(0, {0, 0, 16});
  scene.play(200ms);

  const Vec3 top{33.3F, 0, 108.1F};
  move_to(scene.level, lift, top, 700ms);
  scene.play(2s);
  EXPECT_EQ(scene.level.shared(lift).origin, top);
  EXPECT_EQ(scene.times("reached", "lift"), std::vector{900ms});
  EXPECT_NEAR(scene.level.player_state(rider)->origin.z, top.z + 8 + 24, 0.5);
}

}  // namespace
}  // namespace gentity::test
