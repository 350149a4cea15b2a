// What a C++ program or mod asks of a level is done, or refused by name.
#include <gmock/gmock.h>

#include "engine/level/client.hpp"
#include "gentity/missile.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Undeclared {
  static constexpr std::string_view part_name = "undeclared";
  void declare(Fields& /*fields*/) {}
};

void unregistered(Level& level, Entity self) { level.free(self); }
void start(Level& level, Entity self) { level.think(self, 50ms); }

void declare(Registry& registry) {
  registry.add({.name = "forgetful", .spawn = start, .think = [](Level& level, Entity self) {
                  level.think(self, unregistered, 50ms);
                  level.add<Undeclared>(self);
                }});
  registry.add({.name = "counter", .spawn = start, .think = [](Level& level, Entity self) {
                  level.set_health(self, level.health(self) + 1);
                  start(level, self);
                }});
  registry.add({.name = "rocket", .shape = Shape::runtime, .spawn = [](Level& level, Entity self) {
                  level.get<Missile>(self).damage = 1;
                }});
}

TEST(ProgramWrite, OfAnOriginMovesAPlayer) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Scene scene(Map::from_source(MapText().text(), "test.map", game));
    const Entity player = scene.place(0, {});
    scene.play(500ms);
    scene.level.set_origin(player, {500, 300, 24.125F});
    scene.play(200ms);
    EXPECT_LT(length(scene.level.player_state(player)->origin - Vec3{500, 300, 24}), 1);
    EXPECT_LT(length(scene.level.shared(player).origin - Vec3{500, 300, 24}), 1);
  }
}

TEST(ProgramWrite, OfEitherCopyOfAPlayersOriginOrHealthTakesEffect) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Scene scene(Map::from_source(MapText().text(), "test.map", game));
    Level& level = scene.level;
    const Entity player = scene.place(0, {});
    scene.play(500ms);
    level.shared(player).origin = {500, 300, 24.125F};
    level.player_state(player)->health = 70;
    level.restore(level.save());
    scene.play(200ms);
    EXPECT_LT(length(level.player_state(player)->origin - Vec3{500, 300, 24}), 1);
    EXPECT_EQ(level.health(player), 70);

    level.player_state(player)->origin = {-200, 100, 24.125F};
    level.set_health(player, 60);
    EXPECT_EQ(level.player_state(player)->health, 60);
    scene.play(200ms);
    EXPECT_LT(length(level.shared(player).origin - Vec3{-200, 100, 24}), 1);

    level.player_state(player)->health = 40;
    level.damage(player, {.amount = 10, .flags = damage_flag::no_armor});
    EXPECT_EQ(level.health(player), 30);
  }
}

TEST(ProgramWrite, OfAPlayersTeamIsRefusedByName) {
  Scene scene(MapText{});
  const Entity player = scene.place(0, {});
  scene.level.player_state(player)->standing.team = Team::red;
  scene.play(100ms);
  EXPECT_THAT(scene.warnings("read-only"), ElementsAre(HasSubstr("standing.team")));
  EXPECT_EQ(scene.level.player_state(player)->standing.team, Team::free);
}

TEST(ProgramWrite, IsNotSeenInTheLaggingCopiesOfAnOlderSave) {
  Scene scene(MapText{});
  Level& level = scene.level;
  const Entity player = scene.place(0, {});
  scene.play(500ms);
  level.set_health(player, 80);
  auto& client = level.get<Client>(player);
  client.body_origin.reset();
  client.state.health = 20;
  level.shared(player).origin = {500, 300, 24};
  level.restore(level.save());
  scene.play(100ms);
  EXPECT_EQ(level.health(player), 80);
  EXPECT_LT(length(level.player_state(player)->origin - Vec3{0, 0, 24}), 1);
}

TEST(ProgramWrite, OfWhatIsNotRegisteredNamesTheClassAndLetsTheFrameFinish) {
  Scene scene(MapText().add("forgetful").add("counter"), {.mods = {declare}});
  scene.play(150ms);
  EXPECT_THAT(scene.warnings("unregistered-callback"), ElementsAre(AllOf(HasSubstr("forgetful"), HasSubstr("think"))));
  EXPECT_THAT(scene.warnings("unregistered-part"), ElementsAre(AllOf(HasSubstr("forgetful"), HasSubstr("undeclared"))));
  const Entity counter = scene.first("counter");
  EXPECT_EQ(scene.level.health(counter), 3);

  const std::uint64_t before = scene.level.hash();
  EXPECT_THAT([&] { scene.level.think(counter, unregistered, 1s); },
              ThrowsMessage<std::logic_error>(HasSubstr("counter")));
  EXPECT_EQ(scene.level.hash(), before);
}

TEST(ProgramWrite, ThatCannotBeCarriedOutIsRefused) {
  Scene scene(Map::from_source(MapText().text(), "test.map", GameKind::et));
  const Entity player = scene.place(0, {});
  EXPECT_THAT([&] { scene.level.think(player, 1s); }, ThrowsMessage<std::logic_error>(HasSubstr("do not think")));
  EXPECT_THAT([&] { scene.level.think(world_entity, 1s); }, ThrowsMessage<std::logic_error>(HasSubstr("the world")));
  EXPECT_THAT([&] { scene.level.set_origin(world_entity, {1, 0, 0}); },
              ThrowsMessage<std::logic_error>(HasSubstr("cannot be moved")));
  scene.level.apply(input::Condition{.armor = 50});
  EXPECT_EQ(scene.warnings("no-armor").size(), 1);
  EXPECT_EQ(scene.level.player_state(player)->armor, 0);
}

TEST(ProgramWrite, InTheSpawnOfAMissileHolds) {
  Scene scene(MapText(), {.mods = {declare}});
  scene.place(0, {});
  scene.level.apply(input::Fire{.missile = "rocket", .from = {0, 0, 300}, .direction = {1, 0, 0}});
  EXPECT_EQ(scene.level.get<Missile>(scene.first("rocket")).damage, 1);
}

}  // namespace
}  // namespace gentity::test
