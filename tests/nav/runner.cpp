// The grid, flow fields, and the runner that travels by them.
#include "nav/runner.hpp"

#include <gmock/gmock.h>

#include "nav/course.hpp"
#include "nav/graph_cache.hpp"

namespace gentity::test {
namespace {

using RunStatus = nav::Runner::Status;

/// A player who runs while looking somewhere else altogether, unless the runner asks for the view.
struct Runway {
  Runway(const Course& course, Vec3 from, const LevelOptions& options = {})
      : level(course.open(options)), graph(nav::graph_for(level)), grid(*graph), runner(graph, grid) {
    put_player(level, 0, from);
  }

  RunStatus play(Time limit) {
    const Entity player = level.player(0);
    const nav::Navigator navigator(level, usual_team(level));
    for (const Time end = level.now() + limit; level.now() < end; level.frame()) {
      const PlayerState& state = *level.player_state(player);
      runner.locate(state);
      const nav::Pace pace = runner.pace({level.next_frame_time(), &level, player}, navigator);
      if (runner.status() != RunStatus::running && !runner.is_committed()) break;
      const Vec3 view = pace.view.value_or(Vec3{20, to_seconds(level.now()) * 200, 0});
      Command command{.time = level.next_frame_time(),
                      .angles = command_angles(state, view),
                      .buttons = pace.buttons,
                      .weapon = pace.weapon.value_or(static_cast<std::uint8_t>(state.weapon))};
      nav::press_keys(command, pace, axes_of(view).forward);
      level.apply(input::Move{0, command});
    }
    return runner.status();
  }
  bool gets_to(Vec3 to, Time limit = 30s) {
    runner.go_to(nav::goal_at(level, to));
    return play(limit) == RunStatus::arrived && level.health(level.player(0)) > 0 &&
           length(level.player_state(level.player(0))->origin - to) < 32;
  }

  Level level;
  std::shared_ptr<const nav::Graph> graph;
  nav::WalkGrid grid;
  nav::Runner runner;
};

constexpr Vec3 east_at(float height) { return Course::east + Vec3{0, 0, height}; }

TEST(NavGrid, KnowsWallsBrinksAndStraightLines) {
  const Runway run(Course(GameKind::arena, 200).block({{-300, -20, 0}, {-260, 20, 200}}), Course::west);
  const nav::Navigator navigator(run.level, Team::free);
  const auto at = [&](float x, float y) { return run.grid.node_under({x, y, 24}); };
  EXPECT_EQ(run.graph->nodes[at(-405, 75)].origin.x, -400);
  EXPECT_EQ(at(0, 0), nav::no_id);
  EXPECT_TRUE(run.grid.is_straight(navigator, at(-464, 48), at(-176, 80)));
  EXPECT_FALSE(run.grid.is_straight(navigator, at(-464, 16), at(-176, 16)));
  EXPECT_FALSE(run.grid.is_straight(navigator, at(-176, 80), at(176, 80)));
  EXPECT_EQ(run.grid.room(navigator, at(-464, 16), 0, 20), 4);
  EXPECT_TRUE(run.grid.is_brink(at(-112, 16)));
  EXPECT_FALSE(run.grid.is_near_brink(at(-496, 16)));
  // A node on a brink may hold a player by the edge of their box, so no shortcut leads along one.
  EXPECT_FALSE(run.grid.is_straight(navigator, at(-112, -80), at(-112, 80)));
}

TEST(NavFlowField, GivesTheTimeAndTheWayFromAnyNode) {
  Runway run(Course().wall().ledge(300), Course::west);
  const nav::Navigator navigator(run.level, Team::free);
  const nav::FlowField field(navigator, run.grid, nav::goal_at(run.level, {100, 80, 24}));
  EXPECT_NEAR(field.seconds_from(run.grid.node_under(Course::west)).value(), 2, 0.3);
  run.runner.go_to(field);
  EXPECT_EQ(run.play(2200ms), RunStatus::arrived);
  const nav::FlowField out_of_reach(navigator, run.grid, nav::goal_at(run.level, east_at(300)));
  EXPECT_FALSE(out_of_reach.seconds_from(run.runner.node()));
  run.runner.go_to(out_of_reach);
  EXPECT_EQ(run.play(1s), RunStatus::no_route);
}

TEST(NavRunner, RunsAtFullSpeedCrouchesAndJumpsInBothGames) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    EXPECT_TRUE(
        Runway(Course(game).wall(), {-400, 90, 24}).gets_to({400, -90, 24}, game == GameKind::et ? 3700ms : 3s));
    EXPECT_TRUE(Runway(Course(game).block({{-64, -128, 52}, {64, 128, 1024}}), Course::west).gets_to(Course::east));
    EXPECT_TRUE(Runway(Course(game, 160), Course::west).gets_to(Course::east, 5s));
    EXPECT_TRUE(Runway(Course(game).ledge(44), Course::west).gets_to(east_at(44), 5s));
  }
}

TEST(NavRunner, TakesPadsTeleportersLiftsAndSwitchesAtAnyFrameRate) {
  for (const Time frame : {16ms, 50ms, 100ms}) {
    const LevelOptions options{.frame_length = frame};
    for (const char* sender : {"trigger_push", "trigger_teleport"}) {
      Course course;
      course.ledge(300).add("target_position", {{"targetname", "up"}, {"origin", "200 0 450"}});
      course.add(sender, {{"target", "up"}}, Bounds{{-32, -32, 0}, {32, 32, 8}});
      EXPECT_TRUE(Runway(course, Course::west, options).gets_to(east_at(300), 5s)) << sender << frame.count();
    }
    const Course lift =
        Course().ledge(256).add("func_plat", {{"height", "248"}}, Bounds{{72, -64, 248}, {200, 64, 256}});
    EXPECT_TRUE(Runway(lift, Course::west, options).gets_to(east_at(256), 8s)) << frame.count();
  }
  Course door;
  door.wall().add("func_door", {{"angle", "-1"}, {"targetname", "door"}, {"wait", "3"}}, Course::doorway);
  door.add("func_button", {{"angle", "90"}, {"target", "door"}, {"health", "1"}},
           Bounds{{-116, 120, 300}, {-84, 128, 348}});
  EXPECT_TRUE(Runway(door, Course::west).gets_to(Course::east, 8s));
}

TEST(NavRunner, ClimbsLaddersSwimsAndOpensDoorsByKey) {
  Runway ladder(Course(GameKind::et).ledge(600).block({{196, -24, 0}, {200, 24, 600}}, "common/ladder"), Course::west);
  EXPECT_TRUE(ladder.gets_to(east_at(600)));
  EXPECT_TRUE(ladder.gets_to(Course::west));

  Course pool(GameKind::et);
  pool.ledge(300)
      .block({{-512, -128, 0}, {-200, 128, 300}})
      .block({{-200, -128, 0}, {200, 128, 290}}, "common/nodrawwater");
  pool.block({{-8, -128, 100}, {8, 128, 1024}}).add("info_player_deathmatch", {{"origin", "-400 0 324"}});
  EXPECT_TRUE(Runway(pool, {-400, 0, 324}).gets_to(east_at(300)));

  const Course door =
      Course(GameKind::et).wall().add("func_door", {{"angle", "-1"}, {"allowteams", "allies"}}, Course::doorway);
  EXPECT_TRUE(Runway(door, Course::west).gets_to(Course::east, 8s));
}

TEST(NavRunner, GetsRoundAPlayerAndFindsItsWayAgainAfterBeingMoved) {
  Runway run(Course(), {-400, 16, 24});
  put_player(run.level, 1, {0, 16, 24});
  EXPECT_TRUE(run.gets_to({400, 16, 24}, 5s));
  put_player(run.level, 0, {-300, -90, 24});
  EXPECT_EQ(run.play(5s), RunStatus::arrived);
  EXPECT_NEAR(run.level.player_state(run.level.player(0))->origin.x, 400, 16);
}

}  // namespace
}  // namespace gentity::test
