// Each way of getting about is found, and is really walked.
#include <gmock/gmock.h>

#include "nav/course.hpp"

namespace gentity::test {
namespace {

using enum nav::EdgeKind;

constexpr Vec3 west = Course::west;
constexpr Vec3 east = Course::east;
constexpr Vec3 above(float height) { return east + Vec3{0, 0, height}; }

void expect_way(const Course& course, Vec3 from, Vec3 to, nav::EdgeKind kind) {
  Level level = course.open();
  EXPECT_TRUE(uses(level, route_between(level, from, to), kind)) << to_string(kind);
  EXPECT_TRUE(walks(level, from, to)) << to_string(kind);
}

TEST(NavMoves, ARunTakesTheDistanceOverTheSpeed) {
  EXPECT_NEAR(route_between(Course().open(), west, east)->seconds, 800 / 320.0, 0.15);
  EXPECT_NEAR(route_between(Course(GameKind::et).open(), west, east)->seconds, 800 / 256.0, 0.15);
  EXPECT_NEAR(route_between(Course().open({.settings = {{"g_speed", "160"}}}), west, east)->seconds, 5, 0.3);
}

TEST(NavMoves, StepsAndCrawlspaces) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Level stairs = Course(game).block({{150, -128, 0}, {200, 128, 16}}).ledge(32).open();
    EXPECT_FALSE(uses(stairs, route_between(stairs, west, above(32)), jump));
    EXPECT_TRUE(walks(stairs, west, above(32)));
    expect_way(Course(game).block({{-64, -128, 52}, {64, 128, 1024}}), west, east, crouch);
    EXPECT_FALSE(route_between(Course(game).block({{-64, -128, 36}, {64, 128, 1024}}).open(), west, east));
  }
}

TEST(NavMoves, ADoorwayBetweenTheCellsIsFound) {
  const Course course = Course().block({{-32, -128, 0}, {32, -18, 1024}}).block({{-32, 18, 0}, {32, 128, 1024}});
  expect_way(course, west, east, walk);
}

TEST(NavMoves, JumpsGoAsHighAndFarAsGravityAllows) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    expect_way(Course(game).ledge(44), west, above(44), jump);
    expect_way(Course(game, 160), west, east, jump);
    EXPECT_FALSE(route_between(Course(game, 400).open(), west, east));
  }
  Level level = Course().ledge(128).open();
  EXPECT_FALSE(route_between(level, west, above(128)));
  level.apply(input::Set{"g_gravity", "200"});
  EXPECT_TRUE(walks(level, west, above(128)));
}

TEST(NavMoves, NoRouteTakesAFatalFall) {
  const auto tower = [](float height) {
    return Course(GameKind::et).ledge(height).add("info_player_deathmatch", {{"origin", key_text(above(height))}});
  };
  expect_way(tower(200), above(200), west, drop);
  EXPECT_FALSE(route_between(tower(600).open(), above(600), west));
}

TEST(NavMoves, LaddersGoBothWays) {
  const Course course = Course(GameKind::et).ledge(600).block({{196, -24, 0}, {200, 24, 600}}, "common/ladder");
  expect_way(course, west, above(600), climb);
  expect_way(course, above(600), west, descend);
}

TEST(NavMoves, ASwimmerDivesUnderAWall) {
  Course course(GameKind::et);
  course.block({{-512, -128, 0}, {-200, 128, 300}}).ledge(300).block({{-8, -128, 100}, {8, 128, 1024}});
  course.block({{-200, -128, 0}, {200, 128, 292}}, "common/nodrawwater")
      .add("info_player_deathmatch", {{"origin", "-400 0 324"}});
  expect_way(course, {-400, 0, 324}, above(300), swim);
}

TEST(NavMoves, PadsPushersAndTeleporters) {
  constexpr Bounds pad{{-32, -32, 0}, {32, 32, 8}};
  const auto base = [] {
    return Course().ledge(300).add("target_position", {{"targetname", "up"}, {"origin", "200 0 450"}});
  };
  expect_way(base().add("trigger_push", {{"target", "up"}}, pad), west, above(300), launch);
  expect_way(base()
                 .add("trigger_multiple", {{"target", "push"}}, pad)
                 .add("target_push", {{"targetname", "push"}, {"target", "up"}, {"origin", "0 0 24"}}),
             west, above(300), launch);
  expect_way(base().add("trigger_teleport", {{"target", "up"}}, pad), west, above(300), teleport);
}

TEST(NavMoves, AnItemInTheAirIsTakenInFlight) {
  Level level = Course()
                    .ledge(300)
                    .add("target_position", {{"targetname", "up"}, {"origin", "200 0 700"}})
                    .add("trigger_push", {{"target", "up"}}, Bounds{{-32, -32, 0}, {32, 32, 8}})
                    .add("item_armor_body", {{"origin", "200 70 700"}, {"spawnflags", "1"}})
                    .open();
  const std::vector<Entity> all = level.entities();
  const Entity armor =
      *std::ranges::find(all, "item_armor_body", [&](Entity entity) { return level.classname(entity); });
  put_player(level, 0, west);
  nav::Follower follower(nav::goal_of(level, armor));
  EXPECT_EQ(nav::follow(level, 0, follower, 30s), nav::Follower::Status::arrived);
  EXPECT_GT(level.player_state(level.player(0))->armor, 90);
}

TEST(NavMoves, LiftsAreRidden) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    expect_way(Course(game).ledge(256).add("func_plat", {{"height", "248"}}, Bounds{{72, -64, 248}, {200, 64, 256}}),
               west, above(256), ride);
  }
  expect_way(Course()
                 .ledge(256)
                 .add("func_door", {{"angle", "-1"}, {"lip", "-238"}, {"targetname", "lift"}, {"speed", "150"}},
                      Bounds{{72, -64, 0}, {200, 64, 8}})
                 .add("trigger_multiple", {{"target", "lift"}, {"wait", "6"}}, Bounds{{120, -16, 8}, {152, 16, 40}}),
             west, above(256), ride);
}

TEST(NavMoves, TrainsAndBobbingPlatformsAreBoardedInAnyPhase) {
  Course train(GameKind::arena, 640);
  train.add("func_train", {{"target", "a"}, {"speed", "150"}}, Bounds{{-48, -48, -16}, {48, 48, 0}});
  train.add("path_corner", {{"targetname", "a"}, {"target", "b"}, {"origin", "-260 0 0"}});
  train.add("path_corner", {{"targetname", "b"}, {"target", "a"}, {"origin", "260 0 0"}});
  const Map by_train = train.map();
  const Map by_bobbing =
      Course()
          .ledge(256)
          .add("func_bobbing", {{"height", "116"}, {"speed", "5"}}, Bounds{{72, -64, 124}, {200, 64, 140}})
          .map();
  for (const Time phase : {0ms, 1300ms, 2600ms, 3900ms}) {
    Level level = Course::settled(by_train);
    level.run(phase);
    EXPECT_TRUE(walks(level, west, east)) << phase.count();
    level = Course::settled(by_bobbing);
    level.run(phase);
    EXPECT_TRUE(walks(level, west, above(256))) << phase.count();
  }
}

TEST(NavMoves, DoorsOpenByApproachButtonOrShot) {
  constexpr Bounds panel{{-300, 120, 16}, {-268, 128, 64}};
  const auto named_door = [] {
    return Course().wall().add("func_door", {{"angle", "-1"}, {"targetname", "door"}, {"wait", "3"}}, Course::doorway);
  };
  expect_way(Course().wall().add("func_door", {{"angle", "-1"}}, Course::doorway), west, east, walk);
  expect_way(named_door().add("func_button", {{"angle", "90"}, {"target", "door"}}, panel), west, east, operate);
  expect_way(
      named_door().add("func_button", {{"angle", "90"}, {"target", "door"}, {"health", "1"}}, panel + Vec3{0, 0, 300}),
      west, east, operate);
  EXPECT_FALSE(route_between(named_door().open(), west, east));
}

TEST(NavMoves, ATriggerRightBehindItsDoorOpensItOnlyFromThatSide) {
  const Level level = Course()
                          .wall()
                          .add("info_player_deathmatch", {{"origin", key_text(east)}})
                          .add("func_door", {{"angle", "-1"}, {"targetname", "door"}, {"wait", "3"}}, Course::doorway)
                          .add("trigger_multiple", {{"target", "door"}}, Bounds{{0, -40, 0}, {80, 40, 112}})
                          .open();
  EXPECT_FALSE(route_between(level, west, east));
  EXPECT_TRUE(route_between(level, east, west));
}

TEST(NavMoves, ADoorThatShutsTooSoonIsNoWay) {
  const Level hasty =
      Course()
          .wall()
          .add("func_door", {{"angle", "-1"}, {"targetname", "door"}, {"wait", "0.2"}}, Course::doorway)
          .add("func_button", {{"angle", "180"}, {"target", "door"}}, Bounds{{-512, -16, 16}, {-504, 16, 64}})
          .open();
  EXPECT_FALSE(route_between(hasty, west, east));
}

}  // namespace
}  // namespace gentity::test
