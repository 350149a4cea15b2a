// What needs no server: the map's mesh, and the history of events.
#include <gmock/gmock.h>

#include "gentity/gentity.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/inspector/event_history.hpp"
#include "tools/inspector/map_mesh.hpp"

namespace gentity::test {
namespace {

using inspector::EventHistory;
using inspector::MeshLayer;

struct Triangle {
  Vec3 middle;
  Vec3 normal;
  float area = 0;
};

std::vector<Triangle> triangles_of(const Map& map, int model, MeshLayer layer = MeshLayer::solid) {
  const inspector::MapMesh mesh = inspector::make_map_mesh(map);
  std::vector<Triangle> found;
  for (const inspector::MeshPiece& piece : mesh.pieces) {
    for (std::uint32_t i = 0; piece.model == model && piece.layer == layer && i < piece.count; i += 3) {
      const auto corner = [&](int which) { return mesh.vertices.at(mesh.indices.at(piece.first + i + which)); };
      const Vec3 across = cross(corner(1) - corner(0), corner(2) - corner(0));
      found.push_back({(corner(0) + corner(1) + corner(2)) * (1.0F / 3), normalized(across), length(across) / 2});
    }
  }
  return found;
}

float area_facing(const std::vector<Triangle>& triangles, Vec3 direction) {
  float area = 0;
  for (const Triangle& triangle : triangles) area += dot(triangle.normal, direction) > 0.99F ? triangle.area : 0;
  return area;
}

Map map_of(const MapText& text) { return Map::from_source(text.text(), "test.map", GameKind::arena); }

TEST(MapMesh, ARoomIsOpenFromAbove) {
  MapText text;
  text.block({{-2048, -2048, 256}, {2048, 2048, 272}});
  const std::vector<Triangle> room = triangles_of(map_of(text), 0);
  EXPECT_EQ(area_facing(room, {0, 0, -1}), 4096 * 4096);
  for (const Triangle& triangle : room) EXPECT_LE(triangle.middle.z, 256) << "the roof's outside would hide the room";
}

TEST(MapMesh, BuriedCaulkIsLeftOutAndEachKindHasItsLayer) {
  MapText text;
  const float floor = area_facing(triangles_of(map_of(text), 0), {0, 0, -1});
  text.block({{0, 0, 0}, {64, 64, 64}}).block({{200, 0, 0}, {232, 32, 32}}, "common/clip");
  text.add("func_door", {}, Bounds{{400, 0, 0}, {416, 64, 128}});
  const Map map = map_of(text);
  EXPECT_EQ(area_facing(triangles_of(map, 0), {0, 0, -1}), floor);
  EXPECT_EQ(area_facing(triangles_of(map, 0, MeshLayer::clip), {0, 0, 1}), 32 * 32);
  EXPECT_EQ(area_facing(triangles_of(map, 1), {-1, 0, 0}), 64 * 128);
}

TEST(MapMesh, ACompiledMapsFacesLookAtOpenSpace) {
  NEEDS_OPENARENA();
  const Map map = Map::load("oa_dm6");
  int solid_behind = 0;
  int solid_before = 0;
  for (const Triangle& triangle : triangles_of(map, 0)) {
    const auto meets = [&](float way) {
      const Vec3 step = triangle.normal * way;
      const Trace hit = map.trace({.start = triangle.middle + step * 2, .end = triangle.middle - step * 2});
      return !hit.start_solid && hit.fraction < 1;
    };
    solid_behind += meets(1) ? 1 : 0;
    // A thin sheet is met from both sides.
    solid_before += meets(-1) && !meets(1) ? 1 : 0;
  }
  EXPECT_GT(solid_behind, 1000);
  EXPECT_LT(solid_before, 10);
}

TEST(EventHistory, ARepeatingEventIsNotableOnlyAtFirst) {
  EventHistory events(10);
  std::uint64_t id = 0;
  for (const Time time : {0ms, 500ms, 1000ms, 5000ms}) events.add({.time = time, .id = ++id, .kind = "use"});
  EXPECT_EQ(events.of(inspector::EventImportance::notable).size(), 2U);
  EXPECT_EQ(events.select({.kind = "use"}, {}, EventHistory::Order::oldest_first, 10).size(), 4U);
}

TEST(EventHistory, AFloodOfRoutineEventsSparesTheRest) {
  EventHistory events(10);
  events.add({.frame = 1, .id = 1, .kind = "announce"});
  for (std::uint64_t id = 2; id <= 100; ++id) events.add({.frame = 2, .id = id, .kind = "bounce"});
  events.add({.frame = 3, .id = 101, .kind = "use"});
  EXPECT_EQ(events.forgotten(), 89U);
  EXPECT_EQ(events.find(90), nullptr);

  const auto ids = [&](EventHistory::Order order, std::uint64_t beyond) {
    std::vector<std::uint64_t> found;
    for (const auto* event : events.select({}, {}, order, 3, beyond)) found.push_back(event->id);
    return found;
  };
  EXPECT_THAT(ids(EventHistory::Order::oldest_first, 0), testing::ElementsAre(1, 91, 92));
  EXPECT_THAT(ids(EventHistory::Order::newest_first, 0), testing::ElementsAre(101, 100, 99));
  EXPECT_THAT(ids(EventHistory::Order::newest_first, 92), testing::ElementsAre(91, 1));
}

}  // namespace
}  // namespace gentity::test
