// The rules of ET: Legacy's movement that no recorded scene shows, and how they differ from 2.60's.
#include <gtest/gtest.h>

#include "games/et/movement/animations.hpp"
#include "move_runner.hpp"

namespace gentity::et {
namespace {

Command looking(float pitch, float yaw) {
  return {.angles = {static_cast<std::uint16_t>(angle_to_short(pitch)), static_cast<std::uint16_t>(angle_to_short(yaw)),
                     0}};
}

float jump_height(Time command_length, const MoveSettings& settings) {
  Runner runner({floor_block()}, Edition::legacy);
  runner.command_length = command_length;
  runner.options.settings = settings;
  runner.hold({.up = 127}, 800ms);
  return runner.highest - on_the_floor.z;
}

TEST(LegacyMovement, FixedPhysicsGivesEveryFrameRateTheSameJump) {
  EXPECT_NEAR(jump_height(8ms, {}), 48.53, 0.02);
  EXPECT_NEAR(jump_height(5ms, {}), 48.53, 0.2);
  EXPECT_NEAR(jump_height(5ms, {.fixed_physics = false}), 45.56, 0.1);
  // At 100 frames a second, rounding takes nothing from gravity.
  EXPECT_NEAR(jump_height(8ms, {.fixed_physics_fps = 100}), 45.56, 0.1);
}

TEST(LegacyMovement, AWallPushesAPlayerWhoLiesDownClear) {
  Runner runner({floor_block(), wall_from(-532)}, Edition::legacy);
  runner.hold(prone_key, 50ms);
  EXPECT_TRUE(runner.stance.prone);
  EXPECT_NEAR(runner.state.origin.x, -20 + 32 + 4.8, 0.3);

  Runner boxed_in({floor_block(), wall_from(-532), wall_from(20)}, Edition::legacy);
  boxed_in.hold(prone_key, 50ms);
  EXPECT_FALSE(boxed_in.stance.prone);
  EXPECT_EQ(boxed_in.state.origin, on_the_floor);
}

TEST(LegacyMovement, OnlyItsPronePlayersHaveAHead) {
  for (const auto& [edition, reach] : {std::pair(Edition::v2_60, 18.0), {Edition::legacy, 24 + 6}}) {
    Runner runner({floor_block(), wall_from(100)}, edition);
    runner.hold(prone_key, 50ms);
    runner.hold(run_key, 3s);
    EXPECT_NEAR(runner.state.origin.x, 100 - reach, 0.2);
  }
}

TEST(LegacyMovement, DoubleTapsLieDownFromACrouchAndGetUpInBothEditions) {
  for (const Edition edition : {Edition::v2_60, Edition::legacy}) {
    Runner runner({floor_block()}, edition);
    runner.hold({.double_tap = DoubleTap::forward}, 50ms);
    EXPECT_FALSE(runner.stance.prone);
    runner.hold({.up = -127}, 50ms);
    runner.hold({.up = -127, .double_tap = DoubleTap::forward}, 50ms);
    EXPECT_TRUE(runner.stance.prone);
    runner.hold({.double_tap = DoubleTap::back}, 750ms);
    EXPECT_TRUE(runner.stance.prone);
    runner.hold({.double_tap = DoubleTap::back}, 50ms);
    EXPECT_EQ(runner.state.view_height, standing_view_height);
  }
}

TEST(LegacyMovement, ProneDelaySlowsGettingUpAndBarsADive) {
  Runner runner({floor_block()}, Edition::legacy);
  runner.options.settings.prone_delay = MoveSettings::slow_prone | MoveSettings::no_prone_after_jump;
  runner.hold({.up = 127}, 50ms);
  runner.hold(prone_key, 800ms);
  EXPECT_FALSE(runner.stance.prone);
  runner.hold(prone_key, 1800ms);
  EXPECT_TRUE(runner.stance.prone);
  runner.hold(prone_key, 50ms);
  EXPECT_FALSE(runner.stance.prone);
}

TEST(LegacyMovement, APronePlayerLooksAtMost40DegreesUpOrDownInBothEditions) {
  for (const Edition edition : {Edition::v2_60, Edition::legacy}) {
    Runner runner({floor_block()}, edition);
    runner.hold(prone_key, 50ms);
    runner.hold(looking(70, 90), 50ms);
    EXPECT_NEAR(runner.state.view_angles.x, 40, 0.01);
    EXPECT_NEAR(runner.state.view_angles.y, 90, 0.01);
  }
}

TEST(LegacyMovement, AVehiclesGunTurnsAtItsRateAndLevelsAcrossTheSlope) {
  Runner runner({floor_block()}, Edition::legacy);
  runner.held.grip = {.mount = Mount::vehicle,
                      .limits = {.centre = {-10, 0, 0}, .up = 50, .down = 14, .yaw_speed = 300}};
  runner.state.velocity = {100, 0, 0};
  runner.hold(looking(80, 0), 50ms);
  EXPECT_NEAR(runner.state.view_angles.x, -10 + 14, 0.02);
  EXPECT_EQ(runner.state.origin, on_the_floor);
  for (int step = 1; step <= 6; ++step) {
    runner.hold(looking(80 + static_cast<float>(step) * 5, static_cast<float>(step) * 40), 50ms);
    EXPECT_NEAR(runner.state.view_angles.y, 15 * step, 0.1);
  }
  EXPECT_NEAR(runner.state.view_angles.x, 14, 0.05);
}

TEST(LegacyMovement, ALockedViewDiscardsWhat260CatchesUp) {
  for (const auto& [edition, yaw] : {std::pair(Edition::v2_60, 90), {Edition::legacy, 0}}) {
    Runner runner({floor_block()}, edition);
    runner.state.move_flags |= locked_flag;
    runner.state.move_time = 200;
    runner.hold(looking(0, 90), 200ms);
    EXPECT_EQ(runner.state.view_angles.y, 0);
    runner.hold(looking(0, 90), 50ms);
    EXPECT_NEAR(runner.state.view_angles.y, yaw, 0.01);
  }
}

TEST(LegacyMovement, ActivateWithALeanKeyStrafesUnlessThePlayerPrefersToLean) {
  for (const bool leans : {false, true}) {
    Runner runner({floor_block()}, Edition::legacy);
    runner.options.activate_leans = leans;
    runner.hold({.buttons = button::activate | button::lean_left}, 1s);
    EXPECT_EQ(runner.stance.lean, leans ? -28 : 0);
    EXPECT_NEAR(runner.state.velocity.y, leans ? 0 : 256, 0.01);
  }
}

TEST(LegacyMovement, ASurfaceThatDoesNoDamageDoesNotStopAHardLanding) {
  for (const auto& [edition, stops] : {std::pair(Edition::v2_60, true), {Edition::legacy, false}}) {
    Runner runner({floor_block(surface::no_damage)}, edition);
    runner.state.origin.z += 20;
    runner.state.ground = {};
    runner.state.velocity = {200, 0, -700};
    runner.hold({}, 50ms);
    ASSERT_TRUE(runner.state.ground);
    EXPECT_EQ(runner.state.velocity.x == 0, stops);
  }
}

TEST(LegacyMovement, WadingInSlimeIsSlowerThanInWater) {
  for (const auto& [liquid, speed] :
       {std::pair(contents::water, 320 * (1 - 0.5 / 3)), {contents::water | contents::slime, 320 * (1 - 0.7 / 3)}}) {
    Block puddle = test::pool(10);
    puddle.contents = liquid;
    Runner runner({floor_block(), puddle}, Edition::legacy);
    runner.hold(sprint_keys, 2s);
    EXPECT_NEAR(runner.speed(), speed, 0.1);
  }
}

TEST(LegacyMovement, TheWoundedFlailWhileTheyFallAndThenLieStill) {
  Runner runner({floor_block()}, Edition::legacy);
  runner.state.health = 0;
  runner.state.move_type = MoveType::dead;
  runner.state.origin.z += 100;
  runner.hold({}, 300ms);
  EXPECT_TRUE(runner.stance.flailing);
  runner.hold({}, 600ms);
  ASSERT_TRUE(runner.state.ground);
  EXPECT_TRUE(runner.stance.flailing);
  runner.hold({}, 600ms);
  EXPECT_FALSE(runner.stance.flailing);
  EXPECT_EQ(runner.state.legs_animation & ~animation_toggle, 6);
}

TEST(LegacyMovement, ASprintingSpectatorFliesTwiceAsFastAgain) {
  Runner runner({floor_block()}, Edition::legacy);
  runner.state.move_type = MoveType::spectator;
  runner.state.speed = 800;
  runner.hold(run_key, 1s);
  EXPECT_NEAR(runner.speed(), 640, 0.1);
  runner.hold(sprint_keys, 1s);
  EXPECT_NEAR(runner.speed(), 1760, 0.1);
}

}  // namespace
}  // namespace gentity::et
