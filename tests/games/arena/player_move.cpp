#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>

#include "gentity/net_state.hpp"
#include "player_move_runner.hpp"

namespace gentity::test {
namespace {

using namespace arena;
using Events = std::vector<Event>;

float jump_height(Time each, bool round_velocity) {
  Runner runner;
  runner.options.shared.round_velocity = round_velocity;
  runner.keys.up = 127;
  float top = 0;
  for (Time time{}; time < 600ms; time += each) {
    runner.step(each);
    top = std::max(top, runner.player.origin.z - on_the_floor.z);
  }
  return top;
}

Events fall_from(float height, const std::vector<Block>& blocks = {floor_block()}, std::int8_t up = 0) {
  Runner runner(blocks);
  runner.lift(height);
  runner.keys.up = up;
  while (!runner.player.ground && runner.player.command_time < 5s) runner.step();
  return runner.events;
}

TEST(Walking, ReachesTheSpeedOfEachPosture) {
  Runner runner;
  runner.keys.forward = 127;
  runner.run(1s);
  EXPECT_EQ(runner.player.velocity, (Vec3{320, 0, 0}));
  EXPECT_EQ(runner.legs(), animation::run);
  runner.keys = {.forward = -127, .up = -127};
  runner.run(2s);
  EXPECT_EQ(runner.player.velocity, (Vec3{-80, 0, 0}));
  EXPECT_EQ(runner.legs(), animation::crouch_back);
  EXPECT_EQ(runner.player.view_height, 12);
  runner.keys.forward = 0;
  runner.run(1s);
  EXPECT_EQ(runner.legs(), animation::crouch_idle);
}

TEST(Walking, SlickGroundKeepsTheSpeed) {
  Runner runner({floor_block(surface::slick)});
  runner.player.velocity.x = 300;
  runner.run(1s);
  EXPECT_GE(runner.player.velocity.x, 300);
}

TEST(Walking, TouchesTheEntityUnderfootAndTheOneInTheWay) {
  Runner runner;
  SharedState platform{.box = {{-500, -500, 0}, {500, 500, 10}}, .contents = contents::body};
  SharedState other{.origin = {35, 0, 34}, .box = standing_box, .contents = contents::body};
  runner.course.space.link({100, 1}, platform, 0);
  runner.course.space.link({1, 1}, other, 0);
  runner.lift(10);
  runner.keys.forward = 127;
  runner.step();
  EXPECT_EQ(runner.player.ground.slot, 100U);
  ASSERT_EQ(runner.result.touched_count, 2U);
  EXPECT_EQ(runner.result.touched[1].slot, 1U);
}

TEST(Footsteps, DependOnSurfaceGaitAndSetting) {
  const auto heard = [](SurfaceFlags surface_flags, Command keys, int dmflags = 0) {
    Runner runner({floor_block(surface_flags)});
    runner.keys = keys;
    runner.options.dmflags = dmflags;
    runner.run(300ms);
    return runner.events;
  };
  EXPECT_EQ(heard(0, {.forward = 127}), Events{Event::footstep});
  EXPECT_EQ(heard(surface::metal_steps, {.forward = 127}), Events{Event::footstep_metal});
  EXPECT_EQ(heard(surface::no_steps, {.forward = 127}), Events{Event::none});
  EXPECT_EQ(heard(0, {.forward = 127}, dmflag::no_footsteps), Events{});
  EXPECT_EQ(heard(0, {.buttons = button::walking, .forward = 64}), Events{});
  EXPECT_EQ(heard(0, {.buttons = button::walking, .forward = 65}), Events{Event::footstep});
}

TEST(Jumping, GoesHigherWhenShortSlicesAreRounded) {
  EXPECT_NEAR(jump_height(8ms, false), 45.56, 0.02);
  EXPECT_NEAR(jump_height(8ms, true), 48.5, 0.1);
}

TEST(Jumping, NeedsTheKeyPressedAfresh) {
  Runner runner;
  runner.keys = {.forward = -1, .up = 127};
  runner.step();
  EXPECT_EQ(runner.legs(), animation::jump_back);
  while (!runner.player.ground && runner.player.command_time < 5s) runner.step();
  EXPECT_EQ(runner.legs(), animation::land_back);
  EXPECT_EQ(runner.player.legs_timer, 130);
  runner.run(1s);
  EXPECT_EQ(std::ranges::count(runner.events, Event::jump), 1);
}

TEST(Falling, IsGradedByHeightPostureAndSurface) {
  EXPECT_EQ(fall_from(3), Events{});
  EXPECT_EQ(fall_from(30), Events{Event::footstep});
  EXPECT_EQ(fall_from(240), Events{Event::fall_short});
  EXPECT_EQ(fall_from(260), Events{Event::fall_medium});
  EXPECT_EQ(fall_from(380), Events{Event::fall_far});
  EXPECT_EQ(fall_from(240, {floor_block()}, -127), Events{Event::fall_far});
  EXPECT_EQ(fall_from(380, {floor_block(surface::no_damage)}), Events{});
}

TEST(Falling, BouncesIfASliceEndsJustAboveTheFloor) {
  Runner runner;
  runner.player.velocity.z = -500;
  runner.step();
  EXPECT_EQ(runner.player.velocity, (Vec3{0, 0, 500}));
}

TEST(Swimming, SinksWithoutKeysAndReportsEachDepth) {
  Runner runner({floor_block(), pool(300)});
  runner.lift(305);
  runner.run(2s);
  EXPECT_EQ(runner.events, (Events{Event::water_touch, Event::water_under}));
  EXPECT_EQ(runner.player.velocity.z, -60);
  EXPECT_EQ(runner.legs(), animation::swim);
}

TEST(View, PitchStopsShortOfVerticalAndComesStraightBack) {
  Runner runner;
  runner.keys.angles = {20000, 49152, 0};
  runner.step();
  EXPECT_EQ(runner.player.view_angles, (Vec3{short_to_angle(16000), -90, 0}));
  runner.keys.angles[0] -= 100;
  runner.step();
  EXPECT_EQ(runner.player.view_angles.x, short_to_angle(15900));
}

TEST(Talking, DropsEveryOtherKey) {
  Runner runner;
  runner.keys = {.buttons = button::talk | button::attack | button::gesture, .forward = 127, .up = 127};
  runner.step();
  EXPECT_EQ(runner.player.origin, on_the_floor);
  EXPECT_EQ(runner.events, Events{});
  EXPECT_NE(runner.player.flags & entity_flag::talk, 0U);
}

TEST(Flight, HoversAndClimbs) {
  Runner runner;
  runner.player.powerups[powerup::flight] = 60s;
  runner.lift(100);
  runner.run(1s);
  EXPECT_EQ(runner.player.origin.z, on_the_floor.z + 100);
  runner.keys.up = 127;
  runner.step();
  EXPECT_EQ(runner.player.velocity, (Vec3{0, 0, 128}));
  runner.keys.up = 0;
  runner.step();
  EXPECT_EQ(runner.player.velocity.z, 109);
}

TEST(Spectator, FliesButNotThroughWallsAndNeverFires) {
  Runner runner({ledge(500)});
  runner.player.move_type = MoveType::spectator;
  runner.player.speed = 400;
  runner.keys = {.buttons = button::attack, .forward = 127};
  runner.step();
  EXPECT_FLOAT_EQ(runner.player.velocity.x, 160);
  runner.keys.forward = 0;
  runner.step();
  EXPECT_FLOAT_EQ(runner.player.velocity.x, 120);
  runner.keys.forward = 127;
  runner.run(2s);
  EXPECT_NEAR(runner.player.origin.x, 84.875, 0.1);
  EXPECT_EQ(runner.events, Events{});
}

TEST(Noclip, PassesThroughWallsAndComesToRest) {
  Runner runner({ledge(500)});
  runner.player.move_type = MoveType::noclip;
  runner.keys.forward = 127;
  runner.run(2s);
  EXPECT_GT(runner.player.origin.x, 600);
  EXPECT_FLOAT_EQ(runner.player.velocity.x, 320);
  runner.keys.forward = 0;
  runner.step();
  EXPECT_FLOAT_EQ(runner.player.velocity.x, 320 * (1 - 9 * 0.05F));
  runner.run(1s);
  EXPECT_EQ(runner.player.velocity, Vec3{});
}

TEST(Grapple, PullsAtFullSpeedAndBrakesNearTheHook) {
  for (const auto& [distance, speed] : {std::pair{1000.0F, 800.0F}, {50.0F, 500.0F}}) {
    Runner runner;
    runner.lift(100);
    runner.player.move_flags = move_flag::grapple_pull;
    runner.player.grapple_point = runner.player.origin + Vec3{distance + 16, 0, 0};
    runner.step();
    EXPECT_EQ(runner.player.velocity, (Vec3{speed, 0, -40}));
  }
}

TEST(Invulnerability, HoldsThePlayerStillAndDucked) {
  Runner runner;
  runner.lift(100);
  runner.player.powerups[powerup::invulnerability] = 10s;
  runner.keys.forward = 127;
  runner.step();
  EXPECT_EQ(runner.player.origin, on_the_floor + (Vec3{0, 0, 100}));
  EXPECT_EQ(runner.result.box.maxs, (Vec3{15, 15, 16}));
  runner.player.move_flags |= move_flag::invulnerability_expanded;
  runner.step();
  EXPECT_EQ(runner.result.box, invulnerability_box);
  runner.player.powerups = {};
  runner.step();
  EXPECT_EQ(runner.result.box, standing_box);
  EXPECT_EQ(runner.player.move_flags, 0U);
}

TEST(Dead, SlideToAStopWithoutKeysViewOrWeapon) {
  Runner runner;
  runner.player.move_type = MoveType::dead;
  runner.player.health = 0;
  runner.player.legs_animation = animation::death_1;
  runner.player.velocity.x = 220;
  runner.keys = {.angles = {0, 9000, 0}, .right = 127, .up = 127};
  runner.step();
  EXPECT_EQ(runner.player.velocity, (Vec3{140, 0, 0}));
  runner.run(1s);
  EXPECT_EQ(runner.player.view_angles, Vec3{});
  EXPECT_EQ(runner.player.weapon, weapon::none);
  EXPECT_EQ(runner.legs(), animation::death_1);
  EXPECT_EQ(runner.result.box.maxs.z, -8);
}

TEST(Frozen, OnlyLookAroundAndInIntermissionNotEvenThat) {
  for (const MoveType type : {MoveType::freeze, MoveType::intermission}) {
    Runner runner;
    runner.player.move_type = type;
    runner.player.velocity.x = 100;
    runner.keys = {.angles = {0, 16384, 0}, .forward = 127};
    runner.step();
    EXPECT_EQ(runner.player.origin, on_the_floor);
    EXPECT_EQ(runner.player.view_angles.y, type == MoveType::freeze ? 90 : 0);
    EXPECT_EQ(runner.player.command_time, 50ms);
  }
}

TEST(StrafeJumping, GainsSpeedUnlessTurnedOff) {
  for (const int dmflags : {0, dmflag::no_strafe_jumping}) {
    Runner runner;
    runner.options.dmflags = dmflags;
    runner.lift(1000);
    runner.player.velocity.x = 320;
    runner.keys.right = 127;
    runner.run(500ms);
    EXPECT_EQ(length({runner.player.velocity.x, runner.player.velocity.y, 0}) > 320, dmflags == 0);
  }
}

TEST(Commands, ALongOneEqualsItsSlicesButCountsOnce) {
  Runner whole;
  Runner sliced;
  whole.keys = sliced.keys = {.forward = 127, .right = 40};
  whole.player.move_count = 63;
  whole.step(100ms);
  sliced.step(66ms);
  sliced.step(34ms);
  EXPECT_EQ(whole.player.origin, sliced.player.origin);
  EXPECT_EQ(whole.player.move_count, 0);
}

TEST(Gestures, PlayOneAtATimeAndThenTheTorsoRests) {
  Runner runner;
  runner.keys.buttons = button::gesture | button::patrol;
  runner.run(2s);
  EXPECT_EQ(runner.events, Events{Event::taunt});
  EXPECT_EQ(runner.torso(), animation::gesture);
  runner.keys.buttons = button::affirmative | button::patrol;
  runner.run(350ms);
  EXPECT_EQ(runner.torso(), animation::patrol);
  EXPECT_EQ(runner.player.torso_timer, 600);
  runner.keys.buttons = 0;
  runner.run(600ms);
  EXPECT_EQ(runner.torso(), animation::stand);
}

/// The sanitizers watch the arithmetic and the indices.
TEST(AnyState, LeavesThePlayerFinite) {
  std::mt19937 random(1);
  const auto any_int = [&] {
    constexpr std::array ints{0, 0, 1, -1, 14, 800, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};
    return ints[random() % ints.size()];
  };
  const auto any_vector = [&] {
    constexpr std::array floats{0.0F, 0.0F, 1e-30F, 24.125F, 90.0F, -700.0F, 1e19F, -3e38F, 3e38F};
    return Vec3{floats[random() % floats.size()], floats[random() % floats.size()], floats[random() % floats.size()]};
  };
  Runner runner({floor_block(), pool(30), ledge(40)});
  PlayerState& player = runner.player;
  for (int i = 0; i < 5000; ++i) {
    for (int* field : {&player.move_time, &player.move_count, &player.gravity, &player.speed, &player.view_height,
                       &player.bob_cycle, &player.movement_direction, &player.legs_timer, &player.torso_timer,
                       &player.weapon, &player.weapon_time, &player.health, &player.max_health, &player.holdable_item,
                       &player.delta_angles[i % 3], &player.ammo[i % 16]}) {
      *field = any_int();
    }
    for (Vec3* field : {&player.origin, &player.velocity, &player.view_angles, &player.grapple_point}) {
      *field = any_vector();
    }
    player.move_type = static_cast<MoveType>(random() % 6);
    player.move_flags = random();
    player.weapons = random();
    player.powerups = {};
    player.powerups[random() % 16] = 1s;
    runner.options.dmflags = static_cast<int>(random() % 256);
    runner.keys = {.angles = {static_cast<std::uint16_t>(random()), static_cast<std::uint16_t>(random()), 999},
                   .buttons = static_cast<std::uint16_t>(random()),
                   .weapon = static_cast<std::uint8_t>(random() >> (random() % 32)),
                   .forward = static_cast<std::int8_t>(random()),
                   .right = static_cast<std::int8_t>(random()),
                   .up = static_cast<std::int8_t>(random())};
    runner.step(Time{1 + random() % 150});
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_TRUE(std::isfinite(player.origin[axis]) && std::isfinite(player.velocity[axis])) << "case " << i;
    }
  }
}

}  // namespace
}  // namespace gentity::test
