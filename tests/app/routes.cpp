// The routes of the public API, from C++ and from a Lua mod.
#include <gmock/gmock.h>

#include "gentity/gentity.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

Level the_crossing(const LevelOptions& options = {}) {
  Level level = open_level(Map::load(source_file("assets/maps/crossing.map").native()), options);
  level.run(1s);
  return level;
}

constexpr Vec3 in_the_fort{2000, 0, 24};

TEST(PublicRoutes, FollowTheTeamAndTheGates) {
  Level level = the_crossing();
  level.apply(input::Join{.team = Team::blue});
  const Entity player = level.player(0);
  EXPECT_FALSE(find_route(level, player, in_the_fort));
  EXPECT_EQ(route_obstacles(level, player, in_the_fort).size(), 1);
  EXPECT_TRUE(find_route(level, player, in_the_fort, Team::red));

  level.apply(input::Remove{level.named("gate").front()});
  const std::optional<RouteInfo> route = find_route(level, spawn_points_of(level, Team::blue).front(), in_the_fort);
  ASSERT_TRUE(route);
  EXPECT_GT(route.value_or(RouteInfo()).seconds, 4300.0F / 320);
  EXPECT_TRUE(route_obstacles(level, player, in_the_fort).empty());
}

TEST(PublicRoutes, AreWalkedByAFollower) {
  Level level = the_crossing();
  level.apply(input::Join{.team = Team::blue});
  const auto walk_to = [&](Vec3 goal) {
    RouteFollower follower(level, goal);
    for (const Time end = level.now() + 60s; !follower.has_arrived() && !follower.has_failed() && level.now() < end;) {
      send_command(level, 0, follower, level.next_frame_time());
      level.frame();
    }
    return follower;
  };
  const Vec3 past_the_gully{600, 300, 24};
  EXPECT_TRUE(walk_to(past_the_gully).has_arrived());
  EXPECT_LT(length(level.player_state(level.player(0))->origin - past_the_gully), 32);
  EXPECT_TRUE(walk_to(in_the_fort).has_failed());
}

TEST(PublicRoutes, AreThereForMods) {
  std::string printed;
  Level level = the_crossing({.lua_mods = {{"m.lua", R"(mod.console("ask", function()
      local start, fort = level.spawn_points("allies")[1], vec(2000, 0, 24)
      local route = level.route(start, fort, "axis")
      print(level.route(start, fort, "allies"), #level.route_obstacles(start, fort, "allies"), route.seconds > 13,
            route.points[#route.points]:distance(fort) < 32)
    end))"}},
                              .event_log = [&](const LogEvent& event) {
                                if (event.kind == "print") printed += event.text;
                              }});
  level.apply(input::ConsoleCommand{"ask"});
  EXPECT_THAT(printed, testing::ContainsRegex("nil.+1.+true.+true"));
}

}  // namespace
}  // namespace gentity::test
