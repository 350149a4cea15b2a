#include "engine/content/brush_shape.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

std::vector<BrushSide> cube_sides() {
  return {{{{0, 0, 1}, 64}, surface::slick},
          {{{0, 0, -1}, 0}},
          {{{1, 0, 0}, 64}},
          {{{0, -1, 0}, 0}},
          {{{0, 1, 0}, 64}},
          {{{-1, 0, 0}, 0}}};
}

std::vector<BrushSide> tetrahedron(const std::array<Vec3, 4>& corners) {
  std::vector<BrushSide> sides;
  for (std::size_t i = 0; i < 4; ++i) {
    const Plane plane = plane_through({corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]}).value();
    const bool inward = dot(plane.normal, corners[(i + 3) % 4]) > plane.dist;
    sides.push_back({inward ? Plane{-plane.normal, -plane.dist} : plane, surface::slick});
  }
  return sides;
}

TEST(PlaneThrough, FacesTheClockwiseSideAndSnaps) {
  EXPECT_EQ(plane_through({{{0, 0, 8.004F}, {0, 1000, 8.005F}, {1000, 0, 8.004F}}}), (Plane{{0, 0, 1}, 8}));
  EXPECT_FALSE(plane_through({{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}}));
}

TEST(PlaneThrough, KeepsAGentleSlope) {
  EXPECT_NEAR(plane_through({{{0, 0, 0}, {0, 1000, 2}, {1000, 0, 0}}})->normal.y, -0.002, 1e-6);
}

TEST(BrushShape, PutsAxialSidesInOrderAndDropsRepeats) {
  std::vector<BrushSide> sides = cube_sides();
  sides.push_back({{{0, 0, 1}, 64.001F}});
  const BrushShape shape = shape_brush(sides).value();
  ASSERT_EQ(shape.sides.size(), 6U);
  EXPECT_EQ(shape.sides[0].plane, (Plane{{-1, 0, 0}, 0}));
  EXPECT_EQ(shape.sides[5].surface_flags, surface::slick);
  EXPECT_EQ(shape.bounds, cube);
}

TEST(BrushShape, TheAxialSidesGiveTheBoundsEvenIfALooserOneComesFirst) {
  std::vector<BrushSide> sides = cube_sides();
  sides.insert(sides.begin(), BrushSide{{{0, 0, 1}, 100}});
  EXPECT_EQ(shape_brush(sides).value().sides[5].plane.dist, 64);
}

TEST(BrushShape, NeedsAFiniteVolume) {
  for (const float top : {0.F, -8.F}) {
    std::vector<BrushSide> sides = cube_sides();
    sides[0].plane.dist = top;
    EXPECT_FALSE(shape_brush(sides)) << top;
  }
  std::vector<BrushSide> open = cube_sides();
  open.pop_back();
  EXPECT_FALSE(shape_brush(open));
  EXPECT_FALSE(shape_brush({}));
}

TEST(BrushShape, CapsASharpEdgeWithABevelThatHasNoFlags) {
  // The edge from (0 0 0) to (64 64 0) is a knife that points along (1 -1 0).
  const BrushShape shape = shape_brush(tetrahedron({{{0, 0, 0}, {64, 64, 0}, {0, 64, 16}, {0, 64, -16}}})).value();
  const auto bevel = std::ranges::find_if(
      shape.sides, [](const BrushSide& side) { return length(side.plane.normal - normalized({1, -1, 0})) < 1e-4F; });
  ASSERT_NE(bevel, shape.sides.end());
  EXPECT_EQ(bevel->plane.dist, 0);
  EXPECT_EQ(bevel->surface_flags, 0U);
}

TEST(BrushShape, AFaceRunsClockwiseSeenFromTheFront) {
  const std::vector<Vec3> top = face_corners(cube_sides(), 0);
  ASSERT_EQ(top.size(), 4U);
  EXPECT_EQ(top[0] + top[2], (Vec3{64, 64, 128}));
  EXPECT_EQ(cross(top[1] - top[0], top[2] - top[1]), (Vec3{0, 0, -64 * 64}));
}

TEST(BrushShape, EveryBevelTouchesTheBrushAndNoneCutsIt) {
  std::mt19937 random(1);
  const auto coordinate = [&random] { return static_cast<float>(random() % 512); };
  std::size_t edge_bevels = 0;
  for (int round = 0; round < 300; ++round) {
    std::array<Vec3, 4> corners;
    for (Vec3& corner : corners) corner = {coordinate(), coordinate(), coordinate()};
    const float volume = dot(corners[3] - corners[0], cross(corners[1] - corners[0], corners[2] - corners[0])) / 6;
    if (std::fabs(volume) < 1e6F) continue;
    const BrushShape shape = shape_brush(tetrahedron(corners)).value();
    for (const BrushSide& side : shape.sides) {
      float reach = -1e9F;
      for (const Vec3 corner : corners) reach = std::max(reach, dot(side.plane.normal, corner) - side.plane.dist);
      EXPECT_NEAR(reach, 0, 0.25) << "round " << round;
    }
    edge_bevels += shape.sides.size() - 10;
  }
  EXPECT_GT(edge_bevels, 1000U);
}

}  // namespace
}  // namespace gentity::test
