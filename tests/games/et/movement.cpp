#include <gtest/gtest.h>

#include "move_runner.hpp"

namespace gentity::et {
namespace {

TEST(EtMovement, EachGaitHasItsSpeed) {
  Runner runner;
  runner.hold(run_key, 1s);
  EXPECT_EQ(runner.speed(), 256);
  runner.hold(sprint_keys, 1s);
  EXPECT_EQ(runner.speed(), 352);
  runner.held.grip.speed_scale = 0.5F;
  runner.hold(run_key, 1s);
  EXPECT_EQ(runner.speed(), 128);

  runner.held.grip.speed_scale = 1;
  runner.hold({.forward = 127, .up = -127}, 1s);
  EXPECT_EQ(runner.speed(), 80);
  EXPECT_EQ(runner.box.maxs.z, 24);
  EXPECT_EQ(runner.state.view_height, 16);

  runner.held.grip.set_mortar = true;
  runner.hold(run_key, 1s);
  EXPECT_EQ(runner.speed(), 0);
}

TEST(EtMovement, StaminaRunsOutAndComesBackFasterOnceRested) {
  Runner runner;
  runner.hold(sprint_keys, 2s);
  EXPECT_EQ(runner.stance.stamina, 10'000);
  runner.hold(sprint_keys, 3s);
  EXPECT_EQ(runner.stance.stamina, 0);
  EXPECT_EQ(runner.speed(), 256);
  runner.hold({}, 10s);
  EXPECT_EQ(runner.stance.stamina, 5000);
  runner.hold({}, 1s);
  EXPECT_EQ(runner.stance.stamina, 6000);

  runner.options.tireless = true;
  runner.hold(sprint_keys, 10s);
  EXPECT_EQ(runner.speed(), 352);
}

TEST(EtMovement, AJumpCostsStaminaAndCannotBeRepeatedAtOnce) {
  Runner runner;
  runner.hold({.up = 127}, 50ms);
  EXPECT_EQ(runner.stance.stamina, full_stamina - 2500 + 50);
  runner.hold({}, 700ms);
  EXPECT_NEAR(runner.highest - on_the_floor.z, 45.5, 0.5);
  ASSERT_TRUE(runner.state.ground);
  runner.hold({.up = 127}, 100ms);
  EXPECT_TRUE(runner.state.ground);
  runner.hold({.up = 127}, 50ms);
  EXPECT_FALSE(runner.state.ground);
}

TEST(EtMovement, ClimbsAStepButNotALedge) {
  for (const float height : {17.0F, 20.0F}) {
    Runner runner({floor_block(), test::ledge(height)});
    runner.hold(run_key, 1s);
    EXPECT_NEAR(runner.state.origin.z, on_the_floor.z + (height < 18 ? height : 0), 0.2) << height;
    EXPECT_EQ(runner.state.origin.x > 100, height < 18);
  }
}

TEST(EtMovement, RestsOnASlopeAsACapsule) {
  // The surface is z = 0.75 x. A box would rest on its edge, 9 units higher.
  Runner runner({{.bounds = {{-512, -512, -512}, {512, 512, 512}}, .cut = Plane{{-0.6F, 0, 0.8F}, 0}}});
  runner.state.origin = {0, 0, 40};
  runner.state.velocity = {};
  runner.hold({}, 2s);
  ASSERT_TRUE(runner.state.ground);
  const float lower_sphere = runner.state.origin.z - 6 - 0.75F * runner.state.origin.x;
  EXPECT_NEAR(lower_sphere, 18 / 0.8, 0.45);
}

TEST(EtMovement, FallsHurtByHeight) {
  // The severity is 0.16 of the height.
  for (const auto& [height, damage] :
       {std::pair(200, 0), {270, 10}, {330, 15}, {390, 25}, {450, 50}, {520, fatal_fall}}) {
    Runner runner;
    runner.state.origin.z += static_cast<float>(height);
    runner.hold({}, 2s);
    EXPECT_EQ(runner.fall_damage, damage) << height;
  }
  Runner cushioned({floor_block(surface::no_damage)});
  cushioned.state.origin.z += 1000;
  cushioned.hold({}, 3s);
  EXPECT_TRUE(cushioned.state.ground);
  EXPECT_EQ(cushioned.fall_damage, 0);
}

TEST(EtMovement, AFallThatEndsJustAboveTheFloorDoesNotBounce) {
  Runner runner;
  runner.state.velocity.z = -300;
  runner.hold({}, 500ms);
  EXPECT_LT(runner.highest, on_the_floor.z + 1);
}

TEST(EtMovement, ClimbsHangsOnAndDescendsALadder) {
  Runner runner({floor_block(), wall_from(40, surface::ladder)});
  runner.hold(run_key, 1s);
  EXPECT_TRUE(runner.stance.on_ladder);
  EXPECT_GT(runner.state.origin.z, 100);

  runner.hold({.up = -127}, 300ms);
  const float hanging = runner.state.origin.z;
  runner.hold({.up = -127}, 1s);
  EXPECT_EQ(runner.state.origin.z, hanging);
  EXPECT_EQ(runner.box.maxs.z, 48);

  runner.hold({.angles = {static_cast<std::uint16_t>(angle_to_short(80)), 0, 0}, .forward = 127}, 300ms);
  EXPECT_LT(runner.state.origin.z, hanging - 20);

  runner.hold(run_key, 3s);
  EXPECT_NEAR(runner.state.origin.z, 300 + on_the_floor.z, 0.3);
  EXPECT_GT(runner.state.origin.x, 60);

  Runner at_a_wall({floor_block(), wall_from(40)});
  at_a_wall.hold(run_key, 1s);
  EXPECT_NEAR(at_a_wall.state.origin.z, on_the_floor.z, 0.1);
}

TEST(EtMovement, LiesDownCrawlsAndGetsUp) {
  Runner runner;
  runner.hold(prone_key, 50ms);
  EXPECT_TRUE(runner.stance.prone);
  EXPECT_EQ(runner.box.maxs.z, 16);
  EXPECT_EQ(runner.state.view_height, -8);

  runner.hold({.up = 127}, 700ms);
  EXPECT_TRUE(runner.stance.prone);
  EXPECT_TRUE(runner.state.ground);
  runner.hold(run_key, 3s);
  EXPECT_EQ(runner.speed(), 67);
  EXPECT_TRUE(runner.stance.crawling);
  runner.hold({}, 500ms);
  EXPECT_FALSE(runner.stance.crawling);

  runner.hold({.up = 127}, 150ms);
  EXPECT_FALSE(runner.stance.prone);
  EXPECT_TRUE(runner.state.ground);
}

TEST(EtMovement, TheLegsOfAPronePlayerNeedRoom) {
  Runner cramped({floor_block(), wall_from(-532)});
  cramped.hold(prone_key, 50ms);
  EXPECT_FALSE(cramped.stance.prone);

  Runner runner({floor_block(), wall_from(-612)});
  runner.hold(prone_key, 50ms);
  runner.hold({.forward = -127}, 3s);
  EXPECT_NEAR(runner.state.origin.x, -100 + 32 + 4.8, 0.5);

  Runner beside({floor_block(), {{{-100, 25, 0}, {100, 100, 100}}}});
  beside.hold(prone_key, 50ms);
  beside.hold({.angles = {0, static_cast<std::uint16_t>(angle_to_short(-90)), 0}}, 100ms);
  EXPECT_EQ(beside.state.view_angles.y, 0);
}

TEST(EtMovement, LeansAsFarAsThereIsRoom) {
  Runner runner({floor_block(), {{{-100, 20, 0}, {100, 100, 100}}}});
  runner.hold({.buttons = button::lean_right, .right = 127}, 100ms);
  EXPECT_EQ(runner.stance.lean, 14);
  runner.hold({.buttons = button::lean_right, .right = 127}, 200ms);
  EXPECT_EQ(runner.stance.lean, 28);
  EXPECT_EQ(runner.state.origin.y, 0);
  runner.hold({}, 150ms);
  EXPECT_NEAR(runner.stance.lean, 14, 0.01);

  runner.hold({.buttons = button::lean_left}, 1s);
  EXPECT_NEAR(runner.stance.lean, -(20 - 5.5), 0.2);  // The head is a capsule of radius 5.5.
  runner.hold({.buttons = button::lean_left, .forward = 127}, 300ms);
  EXPECT_EQ(runner.stance.lean, 0);
}

TEST(EtMovement, SwimsSlowerInSlime) {
  for (const auto& [liquid, most] : {std::pair(contents::water, 160), {contents::slime, 96}}) {
    Block pool = test::pool(1000);
    pool.contents = liquid;
    Runner runner({floor_block(), pool});
    runner.state.origin.z = 500;
    runner.hold(run_key, 3s);
    EXPECT_LE(runner.state.velocity.x, most);
    EXPECT_GT(runner.speed(), most * 0.6);
    EXPECT_NEAR(runner.state.origin.z, 500, 10);
  }
}

}  // namespace
}  // namespace gentity::et
