// The truck of a real map, with players standing in its way all along its route.
#include <utility>

#include "engine/level/client.hpp"
#include "reference.hpp"
#include "scene.hpp"
#include "support/et/walkthrough.hpp"

namespace gentity::et {
namespace {

/// Past the clients of the walk-through.
constexpr std::array bystanders{20, 21, 22};

/// Stands a client on the world under `point`, if there is room.
void stand_under(Scene& scene, int client, Vec3 point) {
  constexpr Bounds body{{-18, -18, -24}, {18, 18, 48}};
  const Trace floor =
      scene.level.trace({point + Vec3{0, 0, 64}, point - Vec3{0, 0, 200}, body, mask::player_solid, true});
  if (floor.start_solid || floor.entity != world_entity) return;
  if (scene.level.player(client)) scene.level.apply(input::Leave{client});
  scene.join(client, allies, floor.end);
}

/// The positions of the bystanders who have joined.
std::vector<Vec3> positions(const Level& level) {
  std::vector<Vec3> found;
  for (const int client : bystanders) {
    if (level.player(client)) found.push_back(player_state_of(level, level.player(client)).origin);
  }
  return found;
}

/// Whether a row of three players from here would reach a wall. Ground that rises is not one.
bool has_wall_ahead(const Level& level, Entity truck, Vec3 origin) {
  const Vec3 end = origin + axes_of(level.shared(truck).angles).forward * 3 * 36;
  const Trace way = level.trace({origin, end, {{-18, -18, 0}, {18, 18, 24}}, mask::dead_solid}, truck);
  return way.fraction < 1 && way.plane.normal.z < 0.7F;
}

/// Every three seconds, three players are put this far ahead of the truck's origin, which is at its rear.
void drive_through_players(float distance, bool along_its_body) {
  const test::Walkthrough recorded = test::read_walkthrough("supply");
  Scene scene(load_map("supply"));
  Level& level = scene.level;
  const Entity truck = level.named("truck").at(0);
  test::WalkthroughPlayer walker(recorded);
  int frames_with_a_push = 0;
  Vec3 last;
  for (int frame = 1; !walker.finished(level); ++frame) {
    const Vec3 here = level.shared(truck).origin;
    const Vec3 heading = normalized(here - std::exchange(last, here));
    if (frame % 60 == 0 && heading != Vec3{}) {
      const Vec3 ahead = along_its_body ? axes_of(level.shared(truck).angles).forward : heading;
      stand_under(scene, bystanders[0], here + ahead * distance);
      stand_under(scene, bystanders[1], here + ahead * (distance + 40));
      stand_under(scene, bystanders[2], here + ahead * distance + cross(ahead, {0, 0, 45}));
    }
    for (const int client : bystanders) {
      if (level.player(client)) level.apply(input::Move{client, {.time = level.next_frame_time()}});
    }
    const std::vector<Vec3> before = positions(level);
    const std::size_t seen = scene.log.size();
    walker.play_frame(level);
    if (positions(level) != before) ++frames_with_a_push;
    for (const Logged& event : std::span(scene.log).subspan(seen)) {
      if (event.kind != "die" || event.text.find("crush") == std::string::npos) continue;
      EXPECT_TRUE(has_wall_ahead(level, truck, event.origin)) << "crushed in the open at " << event.time.count();
    }
  }
  EXPECT_GT(frames_with_a_push, 200);
}

TEST(RealVehicles, SupplysTruckCrushesPlayersInFrontOfItOnlyAgainstAWall) {
  NEEDS_REFERENCE_DATA();
  drive_through_players(320, true);
}

TEST(RealVehicles, SupplysTruckPushesPlayersWithItsSideAsItTurns) {
  NEEDS_REFERENCE_DATA();
  drive_through_players(190, false);
}

}  // namespace
}  // namespace gentity::et
