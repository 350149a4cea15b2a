#include "fuzz/probe.hpp"

#include "engine/collision/space.hpp"
#include "engine/content/samples.hpp"
#include "fuzz/target.hpp"

namespace gentity::fuzz {
namespace {

constexpr std::size_t most_places = 8;
constexpr Bounds player_box{{-15, -15, -24}, {15, 15, 32}};

std::vector<Vec3> places_in(const Geometry& geometry) {
  std::vector<Vec3> places{{32, 32, 32}};
  for (const Patch& patch : geometry.patches) places.push_back(patch.points[patch.points.size() / 2]);
  for (const Brush& brush : geometry.brushes) {
    const auto upper = [&](int axis) { return geometry.sides[brush.sides.first + 2 * axis + 1].plane.dist; };
    places.push_back({upper(0), upper(1), upper(2)});
  }
  places.resize(std::min(places.size(), most_places));
  return places;
}

void check(const Trace& trace) { require(trace.fraction >= 0 && trace.fraction <= 1, "a trace ends on its line"); }

}  // namespace

void probe(const Geometry& geometry, GameKind game) {
  const std::string broken = test::broken_promise(geometry);
  require(broken.empty(), broken);

  const CollisionWorld world(geometry, game);
  CollisionSpace space(world);
  const int model = world.model_count() - 1;
  SharedState door{.angles = {0, 30, 0}, .box = world.model_bounds(model), .contents = mask::all, .brush_model = model};
  space.link({max_clients, 1}, door, 0);
  space.adjust_portal(door, true);

  for (const Vec3 place : places_in(geometry)) {
    const Vec3 from = place + Vec3{70, 50, 90};
    const Vec3 to = place - Vec3{80, 60, 100};
    check(space.trace({from, to, {}, mask::all}));
    check(space.trace({from, to, player_box, mask::all}));
    check(space.trace({to, from, player_box, mask::all, true}));
    check(space.trace({place, place, player_box, mask::all}));
    std::ignore = space.point_contents(place);
    std::ignore = space.in_sight(from, to);
    std::ignore = world.visibility().footprint_of(player_box + place);
  }
}

}  // namespace gentity::fuzz
