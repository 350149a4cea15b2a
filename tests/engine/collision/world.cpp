#include "engine/collision/world.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "shapes.hpp"

namespace gentity::test {
namespace {

constexpr Vec3 up{0, 0, 1};

TEST(CollisionWorld, StopsABoxAnEighthOfAUnitShort) {
  const CollisionWorld world = Shapes().brush(floor_slab, contents::solid, surface::slick).world();
  const Trace trace = world.trace({{0, 0, 88}, {0, 0, -40}, player_box});
  EXPECT_EQ(trace.end, (Vec3{0, 0, 24.125F}));
  EXPECT_EQ(trace.plane, (Plane{up, 0}));
  EXPECT_EQ(trace.surface_flags, surface::slick);
  EXPECT_EQ(trace.contents, contents::solid);
  EXPECT_EQ(trace.entity, world_entity);
  EXPECT_FALSE(trace.start_solid);
}

TEST(CollisionWorld, AMissEndsExactlyWhereAsked) {
  const Vec3 end{0.1F, 777.7F, 0.3F};
  const Trace trace = Shapes().brush(floor_slab).world().trace({{-300.3F, 0, 50}, end});
  EXPECT_EQ(trace.fraction, 1);
  EXPECT_EQ(trace.end, end);
  EXPECT_FALSE(trace.entity);
}

TEST(CollisionWorld, WithinTheGapOnlyApproachingIsStopped) {
  const CollisionWorld world = Shapes().brush(floor_slab).world();
  const Vec3 start{0, 0, 0.0625F};
  const Trace down = world.trace({start, {0, 0, -1}});
  EXPECT_EQ(down.fraction, 0);
  EXPECT_FALSE(down.start_solid);
  EXPECT_EQ(world.trace({start, start + Vec3{50, 0, 0}}).fraction, 1);
  EXPECT_EQ(world.trace({start, start + up}).fraction, 1);
}

TEST(CollisionWorld, ABoxMayLeaveABrushButNotMoveWithinIt) {
  const CollisionWorld world = Shapes().brush(floor_slab).world();
  const Trace leaving = world.trace({{0, 0, -8}, {0, 0, 8}});
  EXPECT_TRUE(leaving.start_solid);
  EXPECT_FALSE(leaving.all_solid);
  EXPECT_EQ(leaving.fraction, 1);
  const Trace staying = world.trace({{0, 0, -8}, {400, 0, -8}});
  EXPECT_TRUE(staying.all_solid);
  EXPECT_EQ(staying.fraction, 0);
  EXPECT_EQ(staying.contents, contents::solid);
}

TEST(CollisionWorld, EtReportsNoContentsForAStuckMove) {
  const CollisionWorld world = Shapes().brush(floor_slab).world(GameKind::et);
  EXPECT_EQ(world.trace({{0, 0, -8}, {1, 0, -8}}).contents, 0);
  EXPECT_EQ(world.trace({{0, 0, -8}, {0, 0, -8}}).contents, contents::solid);
}

TEST(CollisionWorld, TouchingCountsAsInsideForAStationaryBox) {
  const CollisionWorld world = Shapes().brush(floor_slab).world();
  EXPECT_TRUE(world.trace({{0, 0, 24}, {0, 0, 24}, player_box}).all_solid);
  EXPECT_FALSE(world.trace({{0, 0, 24.01F}, {0, 0, 24.01F}, player_box}).start_solid);
}

TEST(CollisionWorld, MasksChooseTheBrushes) {
  const CollisionWorld world = Shapes().brush(floor_slab).brush({{-9, -9, -9}, {9, 9, 32}}, contents::water).world();
  EXPECT_EQ(world.trace({{0, 0, 64}, {0, 0, -64}}).end.z, 0.125F);
  EXPECT_EQ(world.trace({{0, 0, 64}, {0, 0, -64}, {}, mask::liquid}).end.z, 32.125F);
  EXPECT_EQ(world.point_contents({0, 0, -1}), contents::solid | contents::water);
  EXPECT_EQ(world.point_contents({0, 0, -1}, mask::liquid), contents::water);
  EXPECT_EQ(world.point_contents({0, 0, 33}), 0);
}

TEST(CollisionWorld, TiesFollowTheWalkThroughTheTree) {
  Shapes shapes;
  shapes.brush({{0, -64, -16}, {64, 64, 0}}, contents::solid, surface::slick);
  shapes.brush({{-64, -64, -16}, {0, 64, 0}}, contents::solid, surface::metal_steps);
  const Sweep eastward{{-1, 0, 30}, {1, 0, 20}, player_box};
  const Sweep westward{{1, 0, 30}, {-1, 0, 20}, player_box};
  EXPECT_EQ(shapes.world().trace(eastward).surface_flags, surface::slick) << "without a tree, the first brush";

  const CollisionWorld world = shapes.halves({0}, {1}).world();
  EXPECT_EQ(world.trace(eastward).surface_flags, surface::metal_steps);
  EXPECT_EQ(world.trace(westward).surface_flags, surface::slick);
}

TEST(CollisionWorld, AStuckMoveKeepsThePlaneOfAnEarlierHitHoweverFar) {
  const Bounds near_post{{100, -8, -8}, {110, 8, 8}};
  const Bounds far_post{{300, -8, -8}, {310, 8, 8}};
  const CollisionWorld world = Shapes().brush(far_post).brush(grown({}, 500)).brush(near_post).world();
  const Trace trace = world.trace({{}, {400, 0, 0}});
  EXPECT_TRUE(trace.all_solid);
  EXPECT_EQ(trace.plane, (Plane{{-1, 0, 0}, -300}));
}

TEST(CollisionWorld, ASliverIsSolidOnlyInTheLeavesThatListIt) {
  const CollisionWorld world =
      Shapes().brush(floor_slab).brush({{-512, -512, 0}, {512, 512, 0.125F}}).halves({0, 1}, {0}).world();
  for (const float height : {64.0F, 512.0F}) {
    EXPECT_EQ(world.trace({{100, 0, height}, {100, 0, -height}}).end.z, 0.25F);
    EXPECT_EQ(world.trace({{-100, 0, height}, {-100, 0, -height}}).end.z, 0.125F);
  }
  EXPECT_FALSE(world.trace({{-100, 0, 24.125F}, {-90, 0, 24.125F}, player_box}).start_solid);
}

TEST(CollisionWorld, APointOnADividingPlaneBelongsToTheFrontLeaf) {
  const CollisionWorld world = Shapes().brush({{-64, -64, -64}, {0, 64, 64}}, contents::water).halves({}, {0}).world();
  EXPECT_EQ(world.point_contents({-0.01F, 0, 0}), contents::water);
  EXPECT_EQ(world.point_contents({0, 0, 0}), 0);
}

TEST(CollisionWorld, HandlesACrowdOfBrushesInOnePlace) {
  Shapes shapes;
  for (SurfaceFlags flags = 1; flags <= 3000; ++flags) shapes.brush(floor_slab, contents::solid, flags);
  const CollisionWorld world = shapes.world();
  EXPECT_EQ(world.trace({{0, 0, 8}, {0, 0, -8}}).surface_flags, 1);
  EXPECT_EQ(world.trace({{0, 0, 800}, {0, 0, -800}}).surface_flags, 1);
}

TEST(CollisionWorld, FindsEachBrushOfAListOfAnyLength) {
  // Around the lengths at which a list takes another read, and at which the tree takes over.
  for (const int count : {1, 31, 32, 33, 64, 65, 512, 513}) {
    const auto place = [](int brush) {
      const int row = brush / 32;
      return Vec3{3.0F * static_cast<float>(brush % 32), 3.0F * static_cast<float>(row), 0};
    };
    Shapes shapes;
    for (int brush = 0; brush < count; ++brush) shapes.brush(grown({}, 1) + place(brush), contents::solid, brush + 1);
    for (const InstructionSet instructions : {InstructionSet::best_available, InstructionSet::portable}) {
      const CollisionWorld world(shapes.geometry, GameKind::arena, instructions);
      for (int brush = 0; brush < count; ++brush) {
        ASSERT_EQ(world.trace({place(brush) + up * 8, place(brush)}).surface_flags, brush + 1) << "of " << count;
      }
    }
  }
}

TEST(CollisionWorld, TellsEveryBitOfContentsApart) {
  for (unsigned bit = 0; bit < 32; ++bit) {
    const CollisionWorld world = Shapes().brush(floor_slab, 1U << bit).world();
    EXPECT_EQ(world.point_contents(-up), 1U << bit);
    EXPECT_LT(world.trace({.start = up, .end = -up, .mask = 1U << bit}).fraction, 1);
    EXPECT_EQ(world.trace({.start = up, .end = -up, .mask = ~(1U << bit)}).fraction, 1);
  }
}

TEST(CollisionWorld, AVastMapOfVastBrushesIsStillExact) {
  Shapes shapes;
  shapes.geometry.models[0].bounds = grown({}, 1e9F);
  for (int i = 0; i < 2000; ++i) shapes.brush(grown({}, 1e6F), contents::fog);
  const CollisionWorld world = shapes.brush(floor_slab).world();
  EXPECT_EQ(world.trace({{0, 0, 88}, {0, 0, -40}, player_box}).end.z, 24.125F);
  EXPECT_EQ(world.point_contents({9e5F, 0, 0}), contents::fog);
  EXPECT_EQ(world.point_contents({2e6F, 0, 0}), 0);
}

TEST(CollisionWorld, APointThatCannotBeComputedIsInNothing) {
  const CollisionWorld world = Shapes().brush(grown({}, 2048)).world();
  for (const float number : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    EXPECT_EQ(world.point_contents({number, number, number}), 0);
  }
}

TEST(CollisionWorld, InlineModelsMoveAndTurn) {
  const Bounds bar{{0, -8, -8}, {128, 8, 8}};
  const CollisionWorld world = Shapes().model(bar).brush(bar).world();
  EXPECT_EQ(world.model_count(), 2);
  EXPECT_EQ(world.model_bounds(1), grown(bar, 1));
  EXPECT_EQ(world.trace({{64, 64, 0}, {64, -64, 0}}).fraction, 1) << "a model is no part of the world";

  const PlacedModel turned{1, {1000, 0, 0}, {0, 90, 0}};
  const Trace trace = world.trace({{1064, 100, 0}, {936, 100, 0}}, turned);
  EXPECT_NEAR(trace.end.x, 1008.125F, 1e-3);
  EXPECT_NEAR(trace.plane.normal.x, 1, 1e-6);
  EXPECT_EQ(trace.plane.dist, 8);
  EXPECT_EQ(world.point_contents({1000, 100, 0}, turned), contents::solid);
  EXPECT_EQ(world.point_contents({1100, 0, 0}, turned), 0);
}

TEST(CollisionWorld, AModelThatTheMapLacksIsEmpty) {
  const CollisionWorld world = Shapes().brush(floor_slab).world();
  for (const int model : {-1, 1}) {
    EXPECT_EQ(world.trace({up, -up}, {model}).fraction, 1);
    EXPECT_EQ(world.point_contents(-up, PlacedModel{model}), 0);
    EXPECT_EQ(world.model_bounds(model), Bounds{});
  }
}

TEST(CollisionWorld, ASweepThatCannotBeComputedIsStuck) {
  const CollisionWorld world = Shapes().brush(floor_slab).halves({0}, {0}).world();
  using Limits = std::numeric_limits<float>;
  for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), Limits::lowest()}) {
    EXPECT_TRUE(world.trace({{bad, 0, 0}, up}).all_solid);
    EXPECT_TRUE(world.trace({up, up, {{}, {0, bad, 0}}}).all_solid);
    EXPECT_EQ(world.trace({up, {0, 0, bad}}).end, up);
    EXPECT_EQ(world.point_contents({bad, 0, -1}), 0);
  }
  EXPECT_EQ(world.trace({up, {0, 0, -1e29F}}).plane.normal, up);
}

TEST(CollisionWorld, SurvivesATreeWhoseNodesShareChildren) {
  Shapes shapes;
  shapes.brush(floor_slab).brush(floor_slab, contents::solid, surface::slick).halves({1, 0}, {});
  constexpr int depth = 50000;
  std::vector<BspNode>& nodes = shapes.geometry.tree.nodes;
  for (int node = 1; node < depth; ++node) nodes.push_back({{up, 0}, {node + 1, node + 1}});
  nodes.push_back({{up, 0}, {-2, -2}});
  nodes[0].children[1] = 1;
  const CollisionWorld world = shapes.world();
  EXPECT_EQ(world.trace({{0, 0, 8}, {0, 0, -8}}).surface_flags, surface::slick);
  EXPECT_EQ(world.visibility().footprint_of(grown({}, 8)).second_area, 1);
}

}  // namespace
}  // namespace gentity::test
