#include "engine/collision/visibility.hpp"

#include <gtest/gtest.h>

#include "engine/collision/space.hpp"
#include "shapes.hpp"

namespace gentity::test {
namespace {

constexpr Vec3 east{100, 0, 0};
constexpr Vec3 west{-100, 0, 0};

TEST(Visibility, AMapWithoutATreeIsOneRoom) {
  const CollisionWorld world = Shapes().world();
  EXPECT_TRUE(CollisionSpace(world).in_sight(east, west));
  EXPECT_EQ(world.visibility().area_count(), 1);
  EXPECT_EQ(world.visibility().footprint_of(player_box).first_area, 0);
}

TEST(Visibility, ReadsTheViewersRow) {
  BspTree tree = Shapes().halves({}, {}).geometry.tree;
  tree.cluster_bytes = 1;
  tree.visibility = {0b01, 0b11};
  const Visibility visibility(tree);
  EXPECT_EQ(visibility.place_of(west).cluster, 1);
  EXPECT_FALSE(visibility.sees(0, 1));
  EXPECT_TRUE(visibility.sees(1, 0));
  EXPECT_TRUE(visibility.sees(-1, 0));
  EXPECT_FALSE(visibility.sees(0, -1));
  EXPECT_FALSE(visibility.sees(2, 0));
  EXPECT_FALSE(visibility.sees(0, 8));
}

TEST(Visibility, AFootprintKeepsSixteenClustersAndTheLast) {
  constexpr int leaf_count = 20;
  BspTree tree;
  for (int i = 0; i < leaf_count; ++i) tree.leaves.push_back({.cluster = i, .area = i / 8});
  for (int i = 0; i + 1 < leaf_count; ++i) {
    tree.nodes.push_back({{{1, 0, 0}, static_cast<float>(-i)}, {-1 - i, i + 2 < leaf_count ? i + 1 : -leaf_count}});
  }
  const Visibility visibility(tree);
  const PvsFootprint wide = visibility.footprint_of(grown({}, 100));
  EXPECT_EQ(wide.cluster_count, 16);
  EXPECT_EQ(wide.clusters.back(), 15);
  EXPECT_EQ(wide.overflow_cluster, 19);
  EXPECT_EQ(wide.first_area, 0);
  EXPECT_EQ(wide.second_area, 2);
  const PvsFootprint touching = visibility.footprint_of({{-1, 0, 0}, {0, 1, 1}});
  EXPECT_EQ(touching.cluster_count, 1);
  EXPECT_EQ(touching.overflow_cluster, 0);
}

TEST(AreaPortals, ADoorJoinsTheAreasItReaches) {
  const CollisionWorld world = Shapes().halves({}, {}).world();
  CollisionSpace space(world);
  SharedState door{.box = grown({}, 8)};
  space.link({100, 1}, door, 0);
  EXPECT_FALSE(space.in_sight(east, west));
  space.adjust_portal(door, true);
  space.adjust_portal(door, true);
  space.adjust_portal(door, false);
  EXPECT_TRUE(space.in_sight(east, west));

  CollisionSpace restored(world);
  restored.restore(space.link_count(), space.open_portals());
  EXPECT_TRUE(restored.in_sight(east, west));
  EXPECT_EQ(restored.link_count(), 1);
  restored.adjust_portal(door, false);
  EXPECT_FALSE(restored.in_sight(east, west));
}

TEST(AreaPortals, ConnectThroughChainsAndNeverCountBelowZero) {
  AreaPortals portals;
  portals.adjust(0, 1, -1);
  portals.adjust(2, 1, 1);
  portals.adjust(0, 1, 1);
  portals.adjust(0, -1, 1);
  EXPECT_TRUE(portals.connected(0, 2));
  EXPECT_FALSE(portals.connected(-1, -1));
  portals.adjust(1, 0, -1);
  EXPECT_FALSE(portals.connected(0, 2));
  EXPECT_TRUE(portals.connected(1, 2));
  EXPECT_EQ(portals.open(), (std::vector<OpenPortal>{{1, 2, 1}}));
}

}  // namespace
}  // namespace gentity::test
