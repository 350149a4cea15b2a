// Time: large clocks, pauses and frame rates.
#include <gtest/gtest.h>

#include "engine/level/rules.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

/// A door, a hurt zone, a timer, and movers that go by the absolute time.
MapText busy_map() {
  return MapText()
      .add("func_door", {{"angle", "-1"}, {"speed", "50"}}, Bounds{{100, -32, 0}, {108, 32, 128}})
      .add("trigger_hurt", {{"dmg", "1"}}, Bounds{{-600, -100, 0}, {-400, 100, 100}})
      .add("func_timer", {{"wait", "0.7"}, {"random", "0.3"}, {"spawnflags", "1"}})
      .add("func_bobbing", {{"phase", "0.3"}}, Bounds{{900, 0, 100}, {964, 64, 108}})
      .add("func_rotating", {{"origin", "1500 0 100"}}, Bounds{{1400, -8, 96}, {1600, 8, 104}});
}

void start_everything(Scene& scene) {
  scene.play(500ms);
  scene.place(0, {20, 0, 0});
  scene.place(1, {-500, 0, 0});
  scene.level.apply(input::Fire{.missile = "grenade", .from = {0, 500, 64}, .direction = {0, 1, 0.3F}});
  scene.play(1s);
}

class LargeClock : public testing::TestWithParam<int> {};

TEST_P(LargeClock, ChangesNothing) {
  const Time start = Time(std::int64_t{1} << GetParam()) - 2003ms;
  Scene fresh(busy_map());
  Scene old(busy_map(), {.start_time = start});
  start_everything(fresh);
  start_everything(old);
  for (int frame = 0; frame < 200; ++frame) {
    fresh.step();
    old.step();
    ASSERT_EQ(old.level.entities(), fresh.level.entities());
    for (const Entity entity : fresh.level.entities()) {
      ASSERT_EQ(old.level.shared(entity).origin, fresh.level.shared(entity).origin) << fresh.level.classname(entity);
      ASSERT_EQ(old.level.shared(entity).angles, fresh.level.shared(entity).angles) << fresh.level.classname(entity);
    }
  }
  for (Scene::Happening& each : old.log) each.time -= start;
  EXPECT_TRUE(old.log == fresh.log);
  EXPECT_GT(fresh.times("think", "func_timer").size(), 10U);
}

INSTANTIATE_TEST_SUITE_P(PowersOfTwo, LargeClock, testing::Values(24, 31));

TEST(Pause, NothingAdvancesAndNothingIsMadeUp) {
  Scene steady(busy_map());
  Scene paused(busy_map());
  start_everything(steady);
  start_everything(paused);
  const float door_height = paused.level.shared(paused.first("func_door")).origin.z;
  ASSERT_TRUE(door_height > 20 && door_height < 100) << "the door should be half open";
  ASSERT_TRUE(paused.first("grenade"));

  paused.level.apply(input::Pause{true});
  const std::uint64_t frozen = paused.level.hash();
  for (int frame = 0; frame < 1200; ++frame) paused.step();
  EXPECT_EQ(paused.level.hash(), frozen);
  paused.level.apply(input::Pause{false});

  steady.play(8s);
  paused.play(8s);
  EXPECT_TRUE(paused.log == steady.log);
  EXPECT_EQ(paused.level.hash(), steady.level.hash());
  EXPECT_EQ(steady.times("explode", "grenade").size(), 1U);
}

TEST(FrameRate, DoesNotChangeDamageRangeOrDuration) {
  struct Outcome {
    double damage, range, duration;
  };
  const auto outcome_at = [](Time frame_length) {
    Scene scene(busy_map(), {.frame_length = frame_length});
    start_everything(scene);
    const Entity grenade = scene.first("grenade");
    scene.play(1400ms);
    const float range = scene.level.shared(grenade).origin.y - 500;
    scene.play(7600ms);
    return Outcome{static_cast<double>(scene.times("pain", "player").size()), range,
                   to_seconds(scene.times("reached", "func_door").at(0) - scene.times("use", "func_door").at(0))};
  };
  const Outcome usual = outcome_at(50ms);
  EXPECT_NEAR(usual.damage, 100, 1);
  for (const Time frame_length : {25ms, 8ms}) {
    const Outcome other = outcome_at(frame_length);
    EXPECT_NEAR(other.damage / usual.damage, 1, 0.05);
    EXPECT_NEAR(other.range / usual.range, 1, 0.05);
    EXPECT_NEAR(other.duration / usual.duration, 1, 0.05);
  }
}

}  // namespace
}  // namespace gentity::test
