#include "engine/level/movers/missile_push.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

constexpr std::array games{GameKind::arena, GameKind::et};
constexpr Bounds charge_box{{-12, -12, 0}, {12, 12, 20}};

/// A level with one mover, named "mover", and with missiles that have no owner and no fuse.
class Range : public Scene {
 public:
  Range(const MapText& source, GameKind game, bool sleep = true, std::string_view script = {})
      : Scene(Map::from_source(source.text(), "test.map", game).with_script(script, "test.script"),
              {.mods = {declare}, .sleep = sleep}) {
    level.run(1s);
    // Some missiles take these slots, and so have their turn before the mover's.
    for (const Entity spare : level.named("spare")) level.free(spare);
    mover = named("mover");
  }

  static MapText ground() {
    MapText source;
    for (int i = 0; i < 4; ++i) source.add("info_notnull", {{"targetname", "spare"}});
    return source;
  }

  Entity shoot(Bounce bounce, Vec3 from, Vec3 velocity, const Bounds& box = {}) {
    const Entity shot = level.spawn("shot", from);
    const TrajectoryType type = bounce == Bounce::none ? TrajectoryType::linear : TrajectoryType::gravity;
    launch(level, shot, {.bounce = bounce}, {.type = type, .time = level.now(), .base = from, .delta = velocity});
    level.shared(shot).box = box;
    return shot;
  }

  [[nodiscard]] bool flies(Entity shot) const {
    return level.alive(shot) && record_of(level, shot).motion == MotionKind::missile;
  }

  [[nodiscard]] bool is_in_mover(Entity shot) const {
    const SharedState& shared = level.shared(shot);
    return space_of(level).in_contact(shared.box + shared.origin, level.shared(mover));
  }

  /// How far it is in front of the mover's origin, along the mover's own x.
  [[nodiscard]] float ahead(Entity shot) const {
    const SharedState& solid = level.shared(mover);
    return dot(level.shared(shot).origin - solid.origin, axes_of(solid.angles).forward);
  }

  Entity mover;

 private:
  static void declare(Registry& registry) { registry.add({.name = "shot"}); }
};

/// The standard distributions differ between libraries.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  int pick(int count) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(count)); }
  float between(int low, int high) { return static_cast<float>(low) + static_cast<float>(pick((high - low) * 8)) / 8; }
  std::string text(int low, int high) { return std::to_string(low + pick(high - low)); }
  Vec3 within(int reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

 private:
  std::mt19937 engine_;
};

struct Course {
  MapText source = Range::ground();
  std::string script;
};

enum class Kind : std::uint8_t { door, train, bobbing, rotating, platform, rotating_door, script_mover };

/// With `along_x`, a mover that slides does so along x.
Course course_with(Kind kind, const Bounds& brush, bool along_x, Dice& dice) {
  Course course;
  const auto add = [&](const std::string& classname, std::vector<KeyValue> keys) {
    keys.push_back({"targetname", "mover"});
    course.source.add(classname, keys, brush);
  };
  const auto corner = [&](const std::string& name, const std::string& next, int low, int high) {
    const std::string origin = dice.text(low, high) + (along_x ? " 0 0" : " " + dice.text(-90, 90) + " 0");
    course.source.add("path_corner", {{"targetname", name}, {"target", next}, {"origin", origin}});
  };
  const std::string speed = dice.pick(2) == 0 ? dice.text(30, 200) : dice.text(200, 2000);
  switch (kind) {
    case Kind::door: {
      const std::string angle = along_x ? "0" : std::array{"-1", "-2", "0", "45"}.at(dice.pick(4));
      add("func_door", {{"angle", angle}, {"speed", speed}, {"lip", "-150"}, {"wait", "0.3"}});
      break;
    }
    case Kind::train:
      add("func_train", {{"target", "a"}, {"speed", speed}});
      corner("a", "b", -200, -50);
      corner("b", "a", 50, 200);
      break;
    case Kind::bobbing:
      add("func_bobbing",
          {{"height", dice.text(20, 200)}, {"speed", "1"}, {"spawnflags", along_x ? "1" : dice.text(0, 3)}});
      break;
    case Kind::rotating:
      add("func_rotating", {{"speed", dice.text(20, 300)}, {"spawnflags", along_x || dice.pick(2) == 0 ? "1" : "5"}});
      break;
    case Kind::platform: add("func_plat", {{"height", "100"}, {"speed", speed}}); break;
    case Kind::rotating_door: add("func_door_rotating", {{"time", dice.text(300, 2000)}, {"wait", "0.3"}}); break;
    case Kind::script_mover:
      add("script_mover", {{"scriptname", "mover"}, {"spawnflags", "2"}});
      corner("a", "b", -200, -50);
      corner("b", "a", 50, 200);
      course.script = fmt::format(
          "mover\n{{\nspawn\n{{\nwait 1200\ngotomarker a {0} wait\ngotomarker b {0} wait\ngotomarker a {0}\n}}\n}}\n",
          speed);
  }
  return course;
}

/// Calls `check(range, shot, where it began relative to the mover)` for each missile after each frame, and compares
/// the level with one that never sleeps and is often restored.
void play_at_random(bool is_wall, const auto& check) {
  for (std::uint32_t seed = 0; seed < 84; ++seed) {
    const GameKind game = games.at(seed % 2);
    const auto kind = static_cast<Kind>(seed / 2 % (game == GameKind::et ? 7 : 5));
    if (is_wall && kind == Kind::platform) continue;
    SCOPED_TRACE(fmt::format("seed {}, kind {}", seed, static_cast<int>(kind)));
    Dice dice(seed);
    const float half = is_wall || dice.pick(2) == 0 ? 1 : 40;
    const Bounds brush = is_wall ? Bounds{{-half, -8000, -8000}, {half, 8000, 8000}}
                                 : Bounds{{-half, -90, 0}, {half, 90, dice.pick(2) == 0 ? 4.0F : 90.0F}};
    Course course = course_with(kind, brush, is_wall, dice);
    if (!is_wall) course.source.block({{110, -300, 0}, {140, 300, 300}}).block({{-300, -300, 150}, {0, 300, 180}});
    Range range(course.source, game, true, course.script);
    Range oracle(course.source, game, false, course.script);

    std::vector<std::pair<Entity, float>> shots;
    for (int frame = 0; frame < 90; ++frame) {
      if (frame < 40 && frame % 2 == 0) {
        const auto bounce = std::array{Bounce::none, Bounce::elastic, Bounce::half, Bounce::soft}.at(dice.pick(4));
        const Vec3 from{dice.between(-90, 90), dice.between(-100, 100), dice.between(2, 120)};
        const Vec3 velocity = dice.within(std::array{1, 100, 400, is_wall ? 700 : 2500}.at(dice.pick(4)));
        const Bounds box = dice.pick(4) == 0 ? charge_box : Bounds{};
        oracle.shoot(bounce, from, velocity, box);
        const Entity shot = range.shoot(bounce, from, velocity, box);
        shots.emplace_back(shot, range.is_in_mover(shot) ? 0 : range.ahead(shot));
      }
      for (Range* each : {&range, &oracle}) {
        const bool opens = kind == Kind::door || kind == Kind::platform || kind == Kind::rotating_door;
        if (opens && frame % 35 == 5) each->level.use(each->mover, {}, {});
        each->level.frame();
      }
      for (const auto& [shot, start] : shots) {
        if (!range.flies(shot)) continue;
        ASSERT_TRUE(check(range, shot, start)) << "frame " << frame << ", slot " << shot.slot;
      }
      if (frame % 30 == 29) oracle.level.restore(oracle.level.save());
    }
    ASSERT_EQ(range.level.hash(), oracle.level.hash());
  }
}

TEST(MissileAndMover, NoMissileEndsAFrameInsideAMover) {
  play_at_random(false, [](const Range& range, Entity shot, float /*start*/) { return !range.is_in_mover(shot); });
}

TEST(MissileAndMover, NoMissileGetsThroughAThinWallThatMoves) {
  play_at_random(true, [](const Range& range, Entity shot, float start) { return range.ahead(shot) * start >= 0; });
}

MapText gate() {
  return Range::ground().add("func_door", {{"targetname", "mover"}, {"angle", "-1"}, {"speed", "100"}, {"wait", "1"}},
                             Bounds{{-32, -64, 0}, {32, 64, 128}});
}

TEST(MissileAndMover, OneUnderAClosingDoorComesOutOnItsNearerSideAndSettles) {
  for (const GameKind game : games) {
    Range range(gate(), game);
    range.level.use(range.mover, {}, {});
    range.level.run(1s);
    const Entity shot = range.shoot(Bounce::soft, {-15, 0, 30}, {});
    range.level.run(5s);
    EXPECT_EQ(range.level.shared(range.mover).origin, Vec3{});
    EXPECT_NEAR(range.level.shared(shot).origin.x, -35, 3);
    EXPECT_LT(range.level.shared(shot).origin.z, 1);
    EXPECT_TRUE(range.level.net(shot).pos.is_stationary());
    EXPECT_LT(range.times("bounce", "shot").size(), 8U);
  }
}

TEST(MissileAndMover, OneWithNoWayOutIsRemovedAndTheDoorShuts) {
  for (const GameKind game : games) {
    MapText shaft = gate();
    shaft.block({{-48, -80, 0}, {-32, 80, 300}}).block({{32, -80, 0}, {48, 80, 300}});
    shaft.block({{-48, -80, 0}, {48, -64, 300}}).block({{-48, 64, 0}, {48, 80, 300}});
    Range range(shaft, game);
    range.level.use(range.mover, {}, {});
    range.level.run(1s);
    const Entity shot = range.shoot(Bounce::soft, {0, 0, 30}, {});
    range.level.run(5s);
    EXPECT_FALSE(range.level.alive(shot));
    EXPECT_EQ(range.times("lost", "shot").size(), 1U);
    EXPECT_EQ(range.level.shared(range.mover).origin, Vec3{});
  }
}

MapText ram() {
  return Range::ground().add("func_door", {{"targetname", "mover"}, {"speed", "2000"}, {"lip", "-398"}, {"wait", "99"}},
                             Bounds{{-2, -64, 0}, {0, 64, 128}});
}

TEST(MissileAndMover, AThinFastDoorPushesOneThatRestsAndSetsOffOneThatExplodesOnContact) {
  for (const GameKind game : games) {
    Range range(ram(), game);
    const Entity resting = range.shoot(Bounce::half, {150, 0, 1}, {});
    const Entity slow = range.shoot(Bounce::none, {150, 0, 60}, {10, 0, 0});
    range.level.run(1s);
    range.level.use(range.mover, {}, {});
    range.level.run(1s);
    EXPECT_NEAR(range.level.shared(resting).origin.x, 402.125, 0.01);
    EXPECT_EQ(range.times("rest", "shot").size(), 1U);
    EXPECT_FALSE(range.flies(slow));
    EXPECT_EQ(range.times("explode", "shot").size(), 1U);
  }
}

TEST(MissileAndMover, OneThatIsLaunchedInsideIsPutOutOnTheNearestSide) {
  for (const GameKind game : games) {
    Range range(gate(), game);
    const Entity shot = range.shoot(Bounce::half, {-28, 0, 60}, {3000, 0, 0});
    range.level.run(3s);
    EXPECT_LT(range.level.shared(shot).origin.x, -32);
  }
}

TEST(MissileAndMover, AFuseDoesNotEndBeyondADoor) {
  Range range(ram(), GameKind::arena);
  const Entity shot = range.shoot(Bounce::none, {-110, 0, 60}, {2000, 0, 0});
  range.level.think(shot, explode, 100ms);
  range.level.run(100ms);
  EXPECT_EQ(range.level.shared(shot).origin.x, -3);
}

/// Fires the weapon at the floor in front of the ram, and holds the trigger down.
Entity stick_before_ram(Range& range, const std::string& weapon, std::uint8_t number, std::string_view classname) {
  range.place(0, {200, -300, 0});
  const std::array<int, 3> delta = range.level.player_state(range.level.player(0))->delta_angles;
  range.keys[0].angles[0] = angle_to_short(10) - delta[0];
  range.keys[0].angles[1] = angle_to_short(90) - delta[1];
  range.level.apply(input::Give{0, weapon, 1});
  range.keys[0].weapon = number;
  range.play(1s);
  range.keys[0].buttons = button::attack;
  while (range.times("rest", classname).empty() && range.level.now() < 5s) range.step();
  return range.first(classname);
}

TEST(MissileAndMover, AMineThatHasStuckGoesOffAndAHookLetsGo) {
  const auto wide_ram = [] {
    return Range::ground().add("func_door", {{"targetname", "mover"}, {"speed", "2000"}, {"lip", "-398"}},
                               Bounds{{-2, -250, -8}, {0, 600, 128}});
  };
  Range mined(wide_ram(), GameKind::arena);
  ASSERT_TRUE(stick_before_ram(mined, "prox", 12, "prox mine"));
  mined.level.use(mined.mover, {}, {});
  mined.level.run(300ms);
  EXPECT_EQ(mined.times("explode", "prox mine").size(), 1U);

  Range hooked(wide_ram(), GameKind::arena);
  const Entity hook = stick_before_ram(hooked, "hook", 10, "hook");
  ASSERT_TRUE(hook);
  hooked.level.use(hooked.mover, {}, {});
  hooked.level.run(300ms);
  EXPECT_FALSE(hooked.level.alive(hook));
}

}  // namespace
}  // namespace gentity::test
