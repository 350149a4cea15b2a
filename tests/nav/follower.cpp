// Followers among other players, and the determinism of graphs and games.
#include <gmock/gmock.h>

#include "nav/build.hpp"
#include "nav/course.hpp"
#include "nav/graph_cache.hpp"
#include "nav/graph_file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Status = nav::Follower::Status;

Map lift_and_gap() {
  return Course(GameKind::arena, 120)
      .ledge(256)
      .add("func_plat", {{"height", "248"}}, Bounds{{100, -128, 248}, {200, 0, 256}})
      .map();
}

/// Two players who set out for each other's side.
struct Game {
  Game(const Map& map, Vec3 far_side, const LevelOptions& options = {}) : level(Course::settled(map, options)) {
    put_player(level, 0, Course::west);
    put_player(level, 1, far_side);
    followers.emplace_back(nav::goal_at(level, far_side));
    followers.emplace_back(nav::goal_at(level, Course::west));
  }

  void play(Time span) {
    for (const Time end = level.now() + span; level.now() < end; level.frame()) {
      for (int client = 0; client < 2; ++client)
        send_command(level, client, followers.at(client), level.next_frame_time());
    }
  }
  [[nodiscard]] bool have_arrived() const {
    return followers[0].status() == Status::arrived && followers[1].status() == Status::arrived;
  }

  Level level;
  std::vector<nav::Follower> followers;
};

constexpr Vec3 upstairs = Course::east + Vec3{0, 0, 256};

TEST(NavFollower, TwoWhoMeetHeadOnPassEachOther) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    Game meeting(Course(game).wall().map(), Course::east);
    meeting.play(15s);
    EXPECT_TRUE(meeting.have_arrived());
  }
}

TEST(NavFollower, DoesNotStopShortOfAGoalThatHasANodeOnItsEdge) {
  Level level = Course().open();
  put_player(level, 0, Course::west);
  nav::Follower follower(nav::goal_at(level, {412, 16, 24}));
  EXPECT_EQ(nav::follow(level, 0, follower, 3200ms), Status::arrived);
  EXPECT_EQ(follower.replans(), 0);
  EXPECT_NEAR(level.player_state(level.player(0))->origin.x, 412, 4);
}

TEST(NavFollower, CrouchesWhenPutUnderALowCeiling) {
  Level level = Course().block({{-64, -128, 48}, {64, 128, 1024}}).open();
  EXPECT_TRUE(walks(level, {0, 0, 24}, Course::east));
}

TEST(NavFollower, DoesNotRunUnderACrusherThatIsAboutToShut) {
  const std::vector<KeyValue> keys{{"angle", "-1"}, {"health", "1"}, {"dmg", "30"}, {"spawnflags", "4"}, {"wait", "2"}};
  const Map map = Course().wall().add("func_door", keys, Bounds{{-6, -40, 0}, {6, 40, 72}}).map();
  for (Time delay = 1500ms; delay <= 2200ms; delay += 50ms) {
    Level level = Course::settled(map);
    put_player(level, 0, {-48, 0, 24});
    level.apply(input::Use{entities_of_class(level, "func_door").at(0), level.player(0)});
    level.run(delay);
    EXPECT_TRUE(walks(level, {-48, 0, 24}, {150, 0, 24})) << delay.count();
    EXPECT_GT(level.health(level.player(0)), 100) << delay.count();
  }
}

TEST(NavFollower, WalksAtAnyFrameRate) {
  const Map map = lift_and_gap();
  for (const Time frame : {8ms, 25ms, 100ms}) {
    Level level = Course::settled(map, {.frame_length = frame});
    EXPECT_TRUE(walks(level, Course::west, upstairs)) << frame.count();
  }
}

TEST(NavFollower, TakesAnotherWayWhenAGateClosesAhead) {
  Course course(GameKind::et);
  course.block({{-8, -40, 0}, {8, 40, 1024}});
  course.add("func_explosive", {{"targetname", "north"}, {"spawnflags", "1"}}, Bounds{{-8, 40, 0}, {8, 128, 200}});
  course.add("func_explosive", {{"targetname", "south"}, {"spawnflags", "1"}}, Bounds{{-8, -128, 0}, {8, -40, 200}});
  const Map map = course.map();
  for (const bool closes_both : {false, true}) {
    Level level = Course::settled(map);
    put_player(level, 0, {-400, 90, 24});
    nav::Follower follower(nav::goal_at(level, {400, 90, 24}));
    EXPECT_EQ(nav::follow(level, 0, follower, 400ms), Status::walking);
    level.apply(input::Use{level.named("north").front()});
    if (closes_both) level.apply(input::Use{level.named("south").front()});
    EXPECT_EQ(nav::follow(level, 0, follower, 20s), closes_both ? Status::no_route : Status::arrived);
    EXPECT_EQ(follower.replans(), 1);
  }
}

TEST(NavFollower, AGameIsTheSameWithAndWithoutTheCacheAndFromItsInputs) {
  const ScratchFolder cache;
  std::vector<std::uint64_t> hashes;
  for (const bool uses_cache : {false, true, true}) {
    const Map map = lift_and_gap();
    if (uses_cache) nav::cache_graphs_in(map, cache.path());
    std::vector<std::pair<Time, Input>> inputs;
    const Level* playing = nullptr;
    Game game(map, upstairs, {.input_log = [&](const Input& input) {
                inputs.emplace_back(playing != nullptr ? playing->now() : 0ms, input);
              }});
    playing = &game.level;
    game.play(15s);
    EXPECT_TRUE(game.have_arrived());
    hashes.push_back(game.level.hash());

    Level replay = Course::settled(lift_and_gap());
    for (const auto& [time, input] : inputs) {
      while (replay.now() < time) replay.frame();
      replay.apply(input);
    }
    replay.frame();
    hashes.push_back(replay.hash());
  }
  EXPECT_THAT(hashes, testing::Each(hashes.front()));
}

TEST(NavFollower, ASaveInMidRouteGoesOnToTheSameHash) {
  const Map map = lift_and_gap();
  Game whole(map, upstairs);
  whole.play(10s);
  for (Time cut = 350ms; cut < 5s; cut += 600ms) {
    Game before(map, upstairs);
    before.play(cut);
    Game after(map, upstairs);
    after.level.restore(before.level.save());
    for (const std::size_t i : {0, 1}) after.followers[i].restore(before.followers[i].save());
    after.play(10s - cut);
    EXPECT_EQ(after.level.hash(), whole.level.hash()) << cut.count();
  }
  EXPECT_THROW(whole.followers[0].restore("not a follower"), InputError);
}

TEST(NavGraph, IsTheSameOnAnyNumberOfThreads) {
  const auto graph = nav::graph_for(open_level(demo_map()));
  EXPECT_GT(graph->nodes.size(), 1000);
  for (const unsigned threads : {1U, 3U})
    EXPECT_TRUE(nav::graph_bytes(nav::build_graph(graph->survey, threads)) == nav::graph_bytes(*graph));
}

TEST(NavGraph, ADamagedCacheIsBuiltAgain) {
  const ScratchFolder cache;
  const auto cached_graph = [&](const LevelOptions& options = {}) {
    const Map map = lift_and_gap();
    nav::cache_graphs_in(map, cache.path());
    return nav::graph_for(open_level(map, options));
  };
  const auto first = cached_graph();
  const std::string name = fmt::format("{:016x}.nav", first->key);
  const std::string whole = cache.read(name);
  EXPECT_TRUE(nav::read_cached_graph(cache.path(), first->key, first->survey));

  std::string flipped = whole;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, whole.substr(0, whole.size() / 2), std::string()}) {
    cache.write(name, damaged);
    EXPECT_TRUE(nav::graph_bytes(*cached_graph()) == nav::graph_bytes(*first));
    EXPECT_TRUE(cache.read(name) == whole);
  }
  EXPECT_NE(cached_graph({.settings = {{"g_gravity", "400"}}})->key, first->key);
  EXPECT_EQ(cached_graph({.settings = {{"timelimit", "5"}}})->key, first->key);
}

TEST(NavGraph, AModMayAskForRoutesWhileItsMapIsSurveyed) {
  const Mod asker = [](Registry& registry) {
    registry.add({.name = "asker", .help = "Asks for a route.", .spawn = [](Level& level, Entity self) {
                    level.set_health(self, route_between(level, Course::west, Course::east) ? 1 : 2);
                  }});
  };
  const Level level = Course().add("asker", {{"targetname", "asker"}}).open({.mods = {asker}});
  EXPECT_EQ(level.health(level.named("asker").front()), 1);
}

TEST(NavGraph, APlayerFetchesEachWeaponOfAnOpenArenaMap) {
  NEEDS_OPENARENA();
  Level level = Course::settled(Map::load("oa_dm1"));
  put_player(level, 0, nav::spawn_points(level, Team::free).front());
  int weapons = 0;
  for (const Entity entity : level.entities()) {
    if (!level.alive(entity) || !level.classname(entity).starts_with("weapon_")) continue;
    nav::Follower follower(nav::goal_of(level, entity));
    EXPECT_EQ(nav::follow(level, 0, follower, 60s), Status::arrived) << level.classname(entity);
    ++weapons;
  }
  EXPECT_GE(weapons, 3);
}

}  // namespace
}  // namespace gentity::test
