#include "plan/standing_spots.hpp"

#include <map>

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movement/terrain.hpp"
#include "games/arena/player.hpp"
#include "games/et/player.hpp"

namespace gentity::plan {
namespace {

/// The distance from a player's origin to the ground, in both games.
constexpr float leg_length = -et::standing_box.mins.z;
constexpr int grid_steps = 9;
constexpr int most_heights = 12;

/// Where a player who is dropped at `from` lands, if there is ground within `depth`.
std::optional<Vec3> landing(const Level& level, Entity player, Vec3 from, float depth) {
  const Trace fall = level.trace({from, from - Vec3{0, 0, depth}, body_in(level), mask::player_solid}, player);
  if (fall.start_solid || fall.fraction == 1 || fall.plane.normal.z < least_walkable_normal) return std::nullopt;
  if (fall.entity.slot < max_clients) return std::nullopt;
  return fall.end;
}

/// Drops a player from a grid of origins over `area`, and returns the landing spots, lowest `rank` first.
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

Bounds body_in(const Level& level) {
  return level.map().game() == GameKind::et ? et::standing_box : arena::standing_box;
}

Bounds bounds_of(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const bool is_turned = shared.brush_model != 0 && shared.angles != Vec3{} && shared.link.linked;
  return is_turned ? shared.link.bounds : shared.box + shared.origin;
}

void prefer(std::vector<Vec3>& spots, const std::function<bool(Vec3)>& is_better) {
  std::vector<Vec3> better;
  std::vector<Vec3> rest;
  std::ranges::partition_copy(spots, std::back_inserter(better), std::back_inserter(rest), is_better);
  std::ranges::copy(rest, std::ranges::copy(better, spots.begin()).out);
}

std::vector<Vec3> spots_in(const Level& level, Entity player, Entity entity) {
  const Bounds box = bounds_of(level, entity);
  const Bounds own = body_in(level);
  const Vec3 middle = center(box);
  const Bounds area{box.mins - Vec3{8, 8, own.maxs.z}, box.maxs + Vec3{8, 8, leg_length}};
  std::vector<Vec3> spots = landings(level, player, area, [&](Vec3 spot) {
    // Of two floors, prefer the lower one: the other is usually a roof.
    return length(Vec3{spot.x - middle.x, spot.y - middle.y, 0}) + std::fabs(spot.z - leg_length - box.mins.z);
  });
  std::erase_if(spots, [&](Vec3 spot) { return !overlap(grown(own + spot, -1), box); });
  prefer(spots, [&](Vec3 spot) { return space_of(level).in_contact(grown(own + spot, -1), level.shared(entity)); });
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

std::vector<Vec3> spots_at(const Level& level, Entity player, Entity entity) {
  const Bounds box = bounds_of(level, entity);
  if (!blocks_players(level, entity)) {
    if (std::vector<Vec3> inside = spots_in(level, player, entity); !inside.empty()) return inside;
    // There is no ground in the entity, so use its middle if a player fits there.
    const Vec3 middle = center(box);
    if (!level.trace({middle, middle, body_in(level), mask::player_solid}, player).start_solid) return {middle};
  }
  return spots_beside(level, player, entity);
}

bool has_clear_shot(const Level& level, Entity player, Vec3 spot, Entity entity, float range) {
  // Beyond this a gun's spread makes most shots miss.
  constexpr float longest_shot = 1500;
  const Bounds box = bounds_of(level, entity);
  const float distance = length(nearest_point(box, spot) - spot);
  if (distance < range || distance > longest_shot) return false;
  const PlayerState* state = level.player_state(player);
  const Vec3 eye = spot + Vec3{0, 0, state != nullptr ? static_cast<float>(state->view_height) : leg_length};
  const Trace shot = level.trace({.start = eye, .end = center(box), .mask = mask::shot}, player);
  return shot.entity == entity || shot.fraction == 1;
}

std::vector<Vec3> spots_in_sight(const Level& level, Entity player, Entity entity, float range) {
  const Bounds box = bounds_of(level, entity);
  std::vector<Vec3> spots;
  for (const float further : {20.0F, 48.0F, 128.0F, 512.0F}) {
    const float reach = range + further;
    const float depth = std::max(further, 2 * body_in(level).maxs.z);
    const Bounds area{box.mins - Vec3{reach, reach, depth}, box.maxs + Vec3{reach, reach, depth}};
    const auto distance = [&](Vec3 spot) {
      return length(nearest_point(box, spot) - spot) + length(center(box) - spot) / 8;
    };
    for (const Vec3 spot : landings(level, player, area, distance)) {
      if (has_clear_shot(level, player, spot, entity, range)) spots.push_back(spot);
    }
  }
  return spots;
}

std::optional<Vec3> straight_walk(Vec3 from, Vec3 toward, const std::function<Trace(Vec3, Vec3)>& sweep,
                                  const std::function<bool(Vec3)>& is_there) {
  constexpr float stride = 8;
  constexpr float longest_walk = 16384;
  constexpr float deepest_drop = 4096;
  const Vec3 ahead{toward.x - from.x, toward.y - from.y, 0};
  const int strides = to_int(std::min(length(ahead), longest_walk) / stride) + 1;
  const Vec3 step =
      ahead * (std::min(1.0F, longest_walk / std::max(length(ahead), 1.0F)) / static_cast<float>(strides));
  for (int taken = 0; taken < strides; ++taken) {
    const Vec3 raised = sweep(from, from + Vec3{0, 0, step_height}).end;
    const Trace forward = sweep(raised, raised + step);
    const Trace fall = sweep(forward.end, forward.end - Vec3{0, 0, deepest_drop});
    if (forward.start_solid || fall.fraction == 1) break;
    from = fall.end;
    if (is_there(from)) return from;
    if (forward.fraction < 1) break;
  }
  return std::nullopt;
}

Vec3 spot_on(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  // The clearance is more than a slope raises a vehicle's roof, or a trigger sinks, in one frame.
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

bool drops_into(const Level& level, Entity player, Vec3 spot, Entity trigger) {
  constexpr float toss_room = 24;
  const Bounds box = bounds_of(level, trigger);
  const Bounds well_inside{box.mins + Vec3{toss_room, toss_room, 0}, box.maxs - Vec3{toss_room, toss_room, 0}};
  const Vec3 feet = spot - Vec3{0, 0, leg_length};
  return overlap(well_inside, {feet, feet + Vec3{0, 0, toss_room / 2}}) && has_room(level, player, spot, toss_room);
}

bool is_clear_of(const Level& level, Vec3 spot, Entity construction, float gap) {
  return !overlap(et::standing_box + spot, grown(bounds_of(level, construction), gap));
}

}  // namespace gentity::plan
