// What the state of a level means for routes.
#include <gmock/gmock.h>

#include "nav/course.hpp"
#include "nav/graph_cache.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Vec3 start = Course::west;
constexpr Vec3 finish = Course::east;

std::vector<std::string> in_the_way(const Level& level, Team team = Team::blue) {
  std::vector<std::string> clauses;
  for (const nav::Obstacle& obstacle :
       nav::Navigator(level, team).obstacles(level, {&start, 1}, nav::goal_at(level, finish))) {
    clauses.push_back(describe(level, obstacle));
  }
  return clauses;
}

Course gated() { return Course(GameKind::et).wall().add("func_explosive", {{"targetname", "gate"}}, Course::doorway); }

TEST(NavGates, AGateBlocksUntilItIsDestroyed) {
  Level level = gated().open();
  const auto graph = nav::graph_for(level);
  const nav::GateState closed = nav::gate_state(*graph, level, Team::blue);
  EXPECT_FALSE(route_between(level, start, finish));
  EXPECT_THAT(in_the_way(level), ElementsAre(HasSubstr("'gate' stands")));

  level.apply(input::Use{level.named("gate").front()});
  level.run(500ms);
  EXPECT_EQ(nav::graph_for(level), graph);
  EXPECT_NE(nav::gate_state(*graph, level, Team::blue).hash(), closed.hash());
  EXPECT_THAT(in_the_way(level), IsEmpty());
  EXPECT_TRUE(walks(level, start, finish));
}

TEST(NavGates, TheGraphDoesNotDependOnWhatHasHappened) {
  Level late = gated().open();
  late.apply(input::Use{late.named("gate").front()});
  late.run(5s);
  EXPECT_EQ(nav::graph_for(late)->key, nav::graph_for(open_level(gated().map()))->key);
}

TEST(NavGates, AConstructionIsAFloorOnlyWhileItStands) {
  Level level = Course(GameKind::et, 512)
                    .add("func_constructible", {{"targetname", "bridge"}, {"spawnflags", "9"}},
                         Bounds{{-256, -48, -8}, {256, 48, 0}})
                    .open();
  EXPECT_TRUE(walks(level, start, finish));
  level.apply(input::Use{level.named("bridge").front()});
  EXPECT_FALSE(route_between(level, start, finish));
  EXPECT_THAT(in_the_way(level), ElementsAre(HasSubstr("is not built")));
}

TEST(NavGates, DoorsKnowTheirTeamAndTheirLock) {
  const auto with_door = [](const KeyValue& key) {
    return Course(GameKind::et).wall().add("func_door", {{"angle", "-1"}, key}, Course::doorway).open();
  };
  Level allied = with_door({"allowteams", "allies"});
  EXPECT_TRUE(walks(allied, start, finish));
  EXPECT_FALSE(route_between(allied, start, finish, Team::red));
  EXPECT_THAT(in_the_way(allied, Team::red), ElementsAre(HasSubstr("is locked")));
  EXPECT_FALSE(route_between(with_door({"key", "-1"}), start, finish));
}

TEST(NavGates, AScriptMoverBlocksWhereItIsAndCarriesWhereItWasSent) {
  Course course(GameKind::et, 512);
  course.add("script_mover", {{"scriptname", "deck"}, {"targetname", "deck"}, {"spawnflags", "2"}},
             Bounds{{-256, -48, 492}, {256, 48, 500}});
  course.add("path_corner_2", {{"targetname", "down"}, {"origin", "0 0 -500"}});
  Level level = Course::settled(
      course.map().with_script("deck { spawn { wait 3000\n gotomarker down 1000 wait\n } }", "course.script"));
  EXPECT_THAT(in_the_way(level), ElementsAre(HasSubstr("'deck' is not in place")));
  level.run(4s);
  EXPECT_TRUE(walks(level, start, finish));
}

TEST(NavGates, ASolidThatTheGraphDoesNotKnowStillBlocks) {
  Level level = Course(GameKind::et).wall().open();
  EXPECT_TRUE(route_between(level, start, finish));
  const Entity crate = level.spawn("info_notnull");
  level.shared(crate).box = Course::doorway;
  level.shared(crate).contents = contents::solid;
  level.link(crate);
  EXPECT_FALSE(route_between(level, start, finish));
  EXPECT_THAT(in_the_way(level), ElementsAre(HasSubstr("stands")));
}

TEST(NavGates, AHoleWithNoWayOutIsAPit) {
  const auto pits = [](float depth) {
    Course course;
    course.block({{-512, -128, 0}, {200, 128, depth}}).block({{300, -128, 0}, {512, 128, depth}});
    const Vec3 spawn = start + Vec3{0, 0, depth};
    return nav::Navigator(course.add("info_player_deathmatch", {{"origin", key_text(spawn)}}).open(), Team::free)
        .ground({&spawn, 1})
        .pits;
  };
  EXPECT_THAT(pits(40), IsEmpty());
  const std::vector<nav::Pit> deep = pits(120);
  ASSERT_EQ(deep.size(), 1);
  EXPECT_NEAR(deep.front().origin.x, 250, 40);
  EXPECT_NEAR(deep.front().origin.z, 24, 1);
}

TEST(NavGates, AMapWithNoFloorOrAbsurdSettingsHasNoRoutes) {
  MapBuilder empty;
  empty.box({{900, 900, 900}, {916, 916, 916}}, "common/caulk");
  EXPECT_FALSE(
      route_between(Course::settled(Map::from_source(empty.text(), "empty.map", GameKind::arena)), start, finish));
  for (const KeyValue& setting :
       std::vector<KeyValue>{{"g_gravity", "0"}, {"g_gravity", "-800"}, {"g_speed", "0"}, {"g_speed", "1000000"}}) {
    EXPECT_FALSE(
        route_between(Course().block({{-8, -128, 0}, {8, 128, 1024}}).open({.settings = {setting}}), start, finish));
  }
}

}  // namespace
}  // namespace gentity::test
