#include "engine/collision/facets.hpp"

#include <gtest/gtest.h>

#include "engine/collision/rough_normal.hpp"
#include "shapes.hpp"

namespace gentity::test {
namespace {

Patch quarter_pipe(float radius) {
  return Shapes().patch({{{0, 0, 0}, {radius, 0, 0}, {radius, 0, radius}}}, {0, 64, 0}).geometry.patches[0];
}

CollisionWorld sheet() {
  return Shapes().patch({{{0, 0, 0}, {32, 0, 0}, {64, 0, 0}}}, {0, 64, 0}, surface::no_steps).world();
}

TEST(Facets, CurvesAreHalvedUntilTheySagLessThan16) {
  EXPECT_EQ(make_facets(quarter_pipe(32)).size(), 1);
  EXPECT_EQ(make_facets(quarter_pipe(64)).size(), 2);
  EXPECT_EQ(make_facets(quarter_pipe(256)).size(), 4);
}

TEST(Facets, ARoughNormalIsOffByTheLastBitsAtMost) {
  int inexact = 0;
  for (int i = 1; i < 20'000; ++i) {
    const Vec3 v{static_cast<float>(i), 0.3F * static_cast<float>(i % 97), -5};
    EXPECT_LT(length(roughly_normalized(v) - normalized(v)), 4e-7);
    inexact += roughly_normalized(v) != normalized(v) ? 1 : 0;
  }
  EXPECT_GT(inexact, 0);
  EXPECT_EQ(roughly_normalized({}), Vec3{});
}

TEST(Facets, HalvingStopsHoweverLargeTheCurve) { EXPECT_LE(make_facets(quarter_pipe(1e30F)).size(), 2 * 128); }

TEST(Facets, DegeneratePatchesHaveNone) {
  EXPECT_TRUE(make_facets(quarter_pipe(0)).empty());
  EXPECT_TRUE(make_facets({.width = 3, .height = 3}).empty());
  EXPECT_TRUE(make_facets({.width = 2, .height = 2, .points = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {9, 9, 0}}}).empty());
}

TEST(Facets, StopRaysAndBoxesFromTheFrontOnly) {
  const CollisionWorld world = sheet();
  for (const Bounds& box : {Bounds{}, grown({}, 4)}) {
    const Trace trace = world.trace({{30, 30, 32}, {30, 30, -32}, box});
    EXPECT_EQ(trace.end.z, box.maxs.z + 0.125F);
    EXPECT_EQ(trace.plane, (Plane{{0, 0, 1}, box.maxs.z}));
    EXPECT_EQ(trace.surface_flags, surface::no_steps);
    EXPECT_EQ(world.trace({{30, 30, -32}, {30, 30, 32}, box}).fraction, 1);
    EXPECT_EQ(world.trace({{70, 30, 32}, {70, 30, -32}, box}).fraction, 1);
  }
}

TEST(Facets, ARayMayEndInTheGap) { EXPECT_EQ(sheet().trace({{30, 30, 8}, {30, 30, 0.0625F}}).fraction, 1); }

TEST(Facets, HoldAStationaryBoxButNotAMovingOneOrAPoint) {
  const CollisionWorld world = sheet();
  const Vec3 on{30, 30, 0};
  EXPECT_TRUE(world.trace({on, on, player_box}).all_solid);
  EXPECT_FALSE(world.trace({on, on + Vec3{0, 0, -1}, player_box}).start_solid);
  EXPECT_FALSE(world.trace({on, on}).start_solid);
  EXPECT_EQ(world.point_contents(on), 0);
}

}  // namespace
}  // namespace gentity::test
