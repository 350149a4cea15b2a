// The shared steps on their own, with a taller player and shorter slices than OpenArena's.
#include <gtest/gtest.h>

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/course.hpp"
#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/locomotion.hpp"
#include "engine/level/movement/slide.hpp"
#include "engine/level/movement/velocity.hpp"

namespace gentity::test {
namespace {

constexpr MoveTuning tall{.longest_slice_ms = 50,
                          .standing = {{{-18, -18, -24}, {18, 18, 48}}, 40},
                          .ducked = {{{-18, -18, -24}, {18, 18, 24}}, 16},
                          .dead = {{{-18, -18, -24}, {18, 18, 24}}, -16},
                          .blocks_water_jump = mask::all};

class CountingMove : public Move {
 public:
  using Move::Move;
  [[nodiscard]] Trace sweep(Vec3 from, Vec3 to) const override {
    ++sweeps;
    return Move::sweep(from, to);
  }
  mutable int sweeps = 0;
};

/// A player on the floor, at the start of a 50 ms slice.
struct Scene {
  explicit Scene(const std::vector<Block>& blocks, Vec3 origin = on_the_floor, Vec3 velocity = {})
      : course(blocks),
        player{.origin = origin, .velocity = velocity, .gravity = 800, .speed = 320, .view_height = 40} {
    move.begin_slice();
  }

  Course course;
  PlayerState player;
  MoveOptions options;
  CountingMove move{course.space, player, {.time = 50ms}, options, tall};
};

std::vector<int> slices_of(Time gap, int fixed_slice_ms = 0) {
  const Course course({floor_block()});
  PlayerState player{.command_time = 5000ms};
  const MoveOptions options{.fixed_slice_ms = fixed_slice_ms};
  Move move(course.space, player, {.time = 5000ms + gap}, options, tall);
  std::vector<int> slices;
  while (move.begin_slice()) slices.push_back(move.slice.ms);
  return slices;
}

TEST(Slices, FullOnesComeFirst) { EXPECT_EQ(slices_of(120ms), (std::vector{50, 50, 20})); }
TEST(Slices, AFixedLengthReplacesTheLongest) { EXPECT_EQ(slices_of(24ms, 8), (std::vector{8, 8, 8})); }
TEST(Slices, OnlyTheLastSecondIsPlayed) { EXPECT_EQ(slices_of(90s), std::vector(20, 50)); }

TEST(Slices, AStaleCommandHasNone) {
  EXPECT_TRUE(slices_of(0ms).empty());
  EXPECT_TRUE(slices_of(-10ms).empty());
}

TEST(Move, RoundsVelocityToEven) {
  Scene scene({floor_block()}, on_the_floor, {2.5F, -3.5F, 6000000.5F});
  scene.move.round_velocity();
  EXPECT_EQ(scene.player.velocity, (Vec3{2, -4, 6000000}));
}

TEST(Move, TouchesEachEntityOnceAndNeverTheWorld) {
  Scene scene({floor_block()});
  scene.move.touch(world_entity);
  scene.move.touch({});
  for (std::uint32_t i = 0; i < 100; ++i) scene.move.touch({100 + i / 2, 1});
  ASSERT_EQ(scene.move.result.touched_count, 32U);
  EXPECT_EQ(scene.move.result.touched.front().slot, 100U);
  EXPECT_EQ(scene.move.result.touched.back().slot, 131U);
}

TEST(Move, ProbesTheGroundAgainOnlyFromANewPlaceOrPosture) {
  Scene scene({floor_block()});
  EXPECT_EQ(test_ground(scene.move), GroundTransition::landed);
  EXPECT_EQ(test_ground(scene.move), GroundTransition::none);
  EXPECT_EQ(scene.move.sweeps, 1);
  take_posture(scene.move, tall.ducked);
  test_ground(scene.move);
  EXPECT_EQ(scene.move.sweeps, 2);
  scene.player.origin.z += 10;
  test_ground(scene.move);
  EXPECT_FALSE(scene.player.ground);
}

TEST(Move, WaterLevelFollowsTheViewHeight) {
  Scene scene({floor_block(), pool(45)});
  scene.move.sample_water();
  EXPECT_EQ(scene.move.result.water_level, 2);
  EXPECT_EQ(scene.move.result.water_type, contents::water);
  take_posture(scene.move, tall.ducked);
  scene.move.sample_water();
  EXPECT_EQ(scene.move.result.water_level, 3);
}

TEST(Ground, OnlyADropDeeperThanAStairIsNews) {
  for (const auto& [height, news] : {std::pair{60.0F, GroundTransition::none}, {70.0F, GroundTransition::airborne}}) {
    Scene scene({floor_block()}, on_the_floor + Vec3{0, 0, height});
    scene.player.ground = world_entity;
    EXPECT_EQ(test_ground(scene.move), news);
    EXPECT_FALSE(scene.player.ground);
  }
}

TEST(Ground, ASteepSlopeIsAPlaneButNoFooting) {
  const Block slope{.bounds = {{-500, -500, -900}, {500, 500, 900}}, .cut = Plane{{-0.8F, 0, 0.6F}, 0}};
  Scene scene({slope}, {0, 0, 48.25F});
  test_ground(scene.move);
  EXPECT_TRUE(scene.move.slice.footing.on_plane);
  EXPECT_FALSE(scene.move.slice.footing.walking);
  EXPECT_FALSE(scene.player.ground);
}

TEST(Ground, ABuriedPlayerHasNoPlaneButABarelyStuckOneHas) {
  for (const float depth : {0.5F, 5.0F}) {
    Scene scene({floor_block()}, {0, 0, 24 - depth});
    test_ground(scene.move);
    EXPECT_EQ(scene.move.slice.footing.on_plane, depth < 1);
    EXPECT_FALSE(scene.move.slice.footing.walking);
  }
}

TEST(Slide, KeepsTheSpeedAlongAWall) {
  Scene scene({ledge(500)}, {80, 0, 100}, {200, 100, 0});
  EXPECT_TRUE(slide(scene.move, Gravity::off));
  EXPECT_NEAR(scene.player.velocity.x, -0.2, 1e-4);
  EXPECT_EQ(scene.player.velocity.y, 100);
  EXPECT_NEAR(scene.player.origin.y, 5, 1e-4);
  EXPECT_LT(scene.player.origin.x, 82);
}

TEST(Slide, RoundsAsTheStockServerDoesWhenItWouldTurnBack) {
  Scene scene({{{{-500, 100, 0}, {500, 200, 500}}}}, {0, 81.875F, 100}, {2.62280083F, 50.3159065F, 19.4538727F});
  slide(scene.move, Gravity::on);
  EXPECT_EQ(scene.player.velocity, (Vec3{2.60673428F, -0.358541995F, -20.5427818F}));
}

TEST(Slide, LosesNothingToAWallWhileTheTimerRuns) {
  Scene scene({ledge(500)}, {80, 0, 100}, {200, 100, 0});
  scene.player.move_time = 100;
  slide(scene.move, Gravity::on);
  EXPECT_EQ(scene.player.velocity, (Vec3{200, 100, -40}));
  EXPECT_LT(scene.player.origin.x, 82);
}

TEST(Slide, GathersNoFallingSpeedInSolid) {
  Scene scene({ledge(500)}, {300, 0, 100}, {10, 20, -30});
  EXPECT_TRUE(slide(scene.move, Gravity::on));
  EXPECT_EQ(scene.player.velocity, (Vec3{10, 20, 0}));
  EXPECT_EQ(scene.player.origin, (Vec3{300, 0, 100}));
}

TEST(StepSlide, ClimbsUpToEighteenUnitsAndSaysHowFar) {
  for (const auto& [height, event] :
       {std::pair{4.0F, Event::step_4}, {8.0F, Event::step_8}, {12.0F, Event::step_12}, {17.5F, Event::step_16}}) {
    Scene scene({floor_block(), ledge(height)}, on_the_floor + Vec3{80, 0, 0}, {320, 0, 0});
    step_slide(scene.move, Gravity::off);
    EXPECT_EQ(scene.player.origin, on_the_floor + (Vec3{96, 0, height}));
    EXPECT_EQ(scene.player.events.event(0), event);
  }
}

TEST(StepSlide, StopsAtAHigherLedge) {
  Scene scene({floor_block(), ledge(19)}, on_the_floor + Vec3{80, 0, 0}, {320, 0, 0});
  step_slide(scene.move, Gravity::off);
  EXPECT_LT(scene.player.origin.x, 82);
  EXPECT_EQ(scene.player.events.sequence, 0);
}

TEST(Posture, StaysDuckedUnderACeiling) {
  for (const float ceiling : {60.0F, 80.0F}) {
    Scene scene({floor_block(), {{{-99, -99, ceiling}, {99, 99, 200}}}});
    scene.player.move_flags = move_flag::ducked;
    choose_posture(scene.move);
    EXPECT_EQ(scene.move.result.box, ceiling < 72 ? tall.ducked.box : tall.standing.box);
  }
}

TEST(KeyScale, MakesADiagonalNoFaster) {
  EXPECT_FLOAT_EQ(key_scale({.forward = 127}, 320) * 127, 320);
  EXPECT_FLOAT_EQ(key_scale({.forward = 127, .right = -127}, 320) * length({127, 127, 0}), 320);
  EXPECT_EQ(key_scale({}, 320), 0);
}

TEST(Swim, TakesItsSpeedFromTheStroke) {
  Scene scene({pool(500)}, {0, 0, 200});
  scene.move.command.forward = 127;
  scene.move.sample_water();
  swim(scene.move, key_scale(scene.move.command, 320), {.speed_share = 0.3F, .acceleration = 2});
  EXPECT_FLOAT_EQ(scene.player.velocity.x, 320 * 0.3F * 2 * 0.05F);
}

TEST(WaterJump, NeedsTheRoomThatTheGameAsksFor) {
  for (const bool foggy : {false, true}) {
    const Block air{{{100, -99, 40}, {200, 99, 99}}, foggy ? contents::fog : 0};
    Scene scene({floor_block(), pool(40), ledge(40), air}, on_the_floor + Vec3{80, 0, 0});
    scene.move.sample_water();
    EXPECT_EQ(try_water_jump(scene.move), !foggy);
    EXPECT_EQ(scene.player.velocity, foggy ? Vec3{} : (Vec3{200, 0, 350}));
  }
}

}  // namespace
}  // namespace gentity::test
