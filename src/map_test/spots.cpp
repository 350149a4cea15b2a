#include "map_test/spots.hpp"

#include <map>

#include "arena/player_move.hpp"
#include "et/player.hpp"

namespace gentity::map_test {
namespace {

/// From a player's origin to the soles, in both games.
constexpr float leg_length = -et::standing_box.mins.z;
constexpr float step_height = 18;
constexpr float least_ground_slope = 0.7F;
constexpr int grid_steps = 9;
constexpr int most_heights = 12;

Bounds body_in(const Level& level) {
  return level.map().game() == GameKind::et ? et::standing_box : arena::standing_box;
}

/// Where a player who is let go at `from` lands, within `depth`.
std::optional<Vec3> landing(const Level& level, Entity player, Vec3 from, float depth) {
  const Trace fall = level.trace({from, from - Vec3{0, 0, depth}, body_in(level), mask::player_solid}, player);
  if (fall.start_solid || fall.fraction == 1 || fall.plane.normal.z < least_ground_slope) return std::nullopt;
  if (fall.entity.slot < max_clients) return std::nullopt;
  return fall.end;
}

/// Every landing in a grid over `area`, which holds players' origins, in order of `rank`.
std::vector<Vec3> landings(const Level& level, Entity player, const Bounds& area, const auto& rank) {
  const Vec3 size = area.maxs - area.mins;
  const float rise = std::max(size.z / most_heights, step_height);
  std::multimap<float, Vec3> ranked;
  for (int cell = 0; cell < grid_steps * grid_steps; ++cell) {
    const int row = cell / grid_steps;
    const Vec3 column =
        area.mins + Vec3{size.x * static_cast<float>(cell % grid_steps), size.y * static_cast<float>(row), 0} *
                        (1.0F / (grid_steps - 1));
    for (int height = 1; static_cast<float>(height - 1) * rise <= size.z; ++height) {
      const auto spot = landing(level, player, column + Vec3{0, 0, static_cast<float>(height) * rise}, 2 * rise);
      if (spot) ranked.emplace(rank(*spot), *spot);
    }
  }
  std::vector<Vec3> spots;
  for (const auto& [order, spot] : ranked) {
    if (spots.empty() || length(spots.back() - spot) > 1) spots.push_back(spot);
  }
  return spots;
}

Vec3 nearest_point(const Bounds& box, Vec3 point) { return min(max(point, box.mins), box.maxs); }

bool blocks_players(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  return shared.link.linked && (shared.contents & mask::player_solid) != 0;
}

}  // namespace

Bounds bounds_of(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const bool is_turned = shared.brush_model != 0 && shared.angles != Vec3{} && shared.link.linked;
  return is_turned ? shared.link.bounds : shared.box + shared.origin;
}

std::vector<Vec3> spots_in(const Level& level, Entity player, const Bounds& box) {
  const Bounds own = body_in(level);
  const Vec3 middle = center(box);
  const Bounds area{box.mins - Vec3{8, 8, own.maxs.z}, box.maxs + Vec3{8, 8, leg_length}};
  std::vector<Vec3> spots = landings(level, player, area, [&](Vec3 spot) {
    // Of two floors, the lower is where a mapper means: the other is usually a roof.
    return length(Vec3{spot.x - middle.x, spot.y - middle.y, 0}) + std::fabs(spot.z - leg_length - box.mins.z);
  });
  std::erase_if(spots, [&](Vec3 spot) { return !overlap(grown(own + spot, -1), box); });
  return spots;
}

std::vector<Vec3> spots_beside(const Level& level, Entity player, Entity entity, float gap) {
  const Bounds own = body_in(level);
  const Bounds box = bounds_of(level, entity);
  const Vec3 middle = center(box);
  std::vector<Vec3> spots;
  for (const float further : {1.0F, 24.0F, 64.0F}) {
    const float reach = own.maxs.x + gap + further;
    const Bounds area{box.mins - Vec3{reach, reach, 2 * own.maxs.z}, box.maxs + Vec3{reach, reach, leg_length}};
    for (const Vec3 spot : landings(level, player, area, [&](Vec3 at) { return length(at - middle); })) {
      const Vec3 side = nearest_point(box, spot) - spot;
      if (std::max(std::fabs(side.x), std::fabs(side.y)) < own.maxs.x + gap) continue;
      const Vec3 eye = spot + Vec3{0, 0, leg_length};
      const Trace sight = level.trace({.start = eye, .end = middle}, player);
      if (sight.fraction == 1 || sight.entity == entity || overlap(grown(box, 1), {sight.end, sight.end})) {
        spots.push_back(spot);
      }
    }
  }
  return spots;
}

std::optional<Vec3> spot_at(const Level& level, Entity player, Entity entity) {
  const Bounds box = bounds_of(level, entity);
  if (!blocks_players(level, entity)) {
    if (const std::vector<Vec3> inside = spots_in(level, player, box); !inside.empty()) return inside.front();
    // It hangs in the air.
    const Vec3 middle = center(box);
    if (!level.trace({middle, middle, body_in(level), mask::player_solid}, player).start_solid) return middle;
  }
  const std::vector<Vec3> beside = spots_beside(level, player, entity);
  return beside.empty() ? std::nullopt : std::optional(beside.front());
}

Vec3 spot_on(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  // Above a vehicle's roof by more than a slope lifts it; within a trigger by more than a frame lowers it.
  const float clearance = blocks_players(level, entity) ? step_height : -step_height;
  Vec3 top = center(shared.box);
  top.z = shared.box.maxs.z;
  const Axes axes = axes_of(shared.angles);
  return shared.origin + axes.forward * top.x - axes.right * top.y + Vec3{0, 0, top.z + clearance + leg_length};
}

bool has_room(const Level& level, Entity player, Vec3 spot, float room) {
  const Bounds own = body_in(level);
  const Bounds wide{own.mins - Vec3{room, room, -step_height}, own.maxs + Vec3{room, room, 0}};
  return !level.trace({spot, spot, wide, mask::player_solid}, player).start_solid;
}

}  // namespace gentity::map_test
