#include "engine/level/movers/missile_push.hpp"

#include <bit>
#include <numbers>

#include "engine/core/direction.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/turn.hpp"

namespace gentity {
namespace {

/// A resting missile falls when it is put down with nothing this close below.
constexpr Vec3 support_reach{0, 0, -2};
/// The search for a free spot starts this near, and each ring is this much wider than the last.
constexpr float first_ring = 0.5F;
constexpr float ring_growth = 1.3F;
/// More than any map is wide. It bounds the search in a mover of absurd size.
constexpr float widest_ring = 262144;
/// A move along a surface leans away from it by this much, so that rounding does not make it a hit.
constexpr float lean = 0.002F;

bool is_missile(const Level& level, Entity self) {
  return level.alive(self) && record_of(level, self).motion == MotionKind::missile;
}

/// A sweep of the missile's box. Players and bodies are left out: a missile meets those in its own flight.
Sweep sweep_to(const Level& level, Entity self, Vec3 from, Vec3 to) {
  return {from, to, level.shared(self).box, level.get<Missile>(self).clip_mask & ~(contents::body | contents::corpse)};
}

/// Traces from the missile to a spot, ignoring the mover.
Trace way_to(const Level& level, Entity self, Vec3 spot, Entity mover) {
  return level_state(level).space.trace(sweep_to(level, self, level.shared(self).origin, spot), {mover});
}

Trace trace_against(const Level& level, Entity self, Vec3 from, Vec3 to, const SharedState& solid) {
  return level_state(level).space.trace_against({from, to, level.shared(self).box, level.get<Missile>(self).clip_mask},
                                                solid);
}

bool is_free(const Level& level, Entity self, Vec3 spot, Entity mover) {
  return !trace_against(level, self, spot, spot, level.shared(mover)).start_solid &&
         !level.trace(sweep_to(level, self, spot, spot)).start_solid && way_to(level, self, spot, mover).fraction == 1;
}

bool is_clear(const Trace& trace) { return trace.fraction == 1 && !trace.start_solid; }

/// The first spot that `fits`, in rings of growing size that end beyond the mover.
std::optional<Vec3> nearest_spot(const Level& level, Entity self, Entity mover, std::span<const Vec3> directions,
                                 const auto& fits) {
  const SharedState& shared = level.shared(self);
  const float span = 2 * (turning_radius(level.shared(mover).box) + turning_radius(shared.box));
  const float widest = std::min(span * ring_growth, widest_ring);
  float distance = first_ring;
  while (distance <= widest) {
    for (const Vec3 direction : directions) {
      if (const Vec3 spot = shared.origin + direction * distance; fits(spot)) return spot;
    }
    distance *= ring_growth;
  }
  return std::nullopt;
}

/// Eight directions along a surface. The first is the nearest to `preferred`.
void add_directions_along(Vec3 normal, Vec3 preferred, Vec3 away, std::vector<Vec3>& directions) {
  constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
  constexpr float least_slant = 0.01F;
  const Vec3 slant = preferred - normal * dot(preferred, normal);
  const Vec3 first = length(slant) > least_slant ? normalized(slant) : perpendicular(normal);
  const Vec3 second = cross(normal, first);
  for (const Vec3 direction : {first, second, (first + second) * diagonal, (first - second) * diagonal}) {
    directions.push_back(direction + away * lean);
    directions.push_back(away * lean - direction);
  }
}

/// Where a missile goes that the mover has hit: ahead of it, or else sideways out of the gap.
std::optional<Vec3> spot_after(const Level& level, Entity self, const SolidMove& move, const Trace& hit) {
  const SharedState& shared = level.shared(self);
  const Vec3 normal = hit.plane.normal;
  const Vec3 ahead = shared.origin + normal * dot(hit.end - shared.origin, normal);
  for (const Vec3 spot : {ahead, hit.end}) {
    if (is_free(level, self, spot, move.solid)) return spot;
  }

  std::vector<Vec3> directions;
  const Vec3 wall = way_to(level, self, ahead, move.solid).plane.normal;
  if (wall != Vec3{}) add_directions_along(wall, normal, normal + wall, directions);
  add_directions_along(normal, wall, normal + wall, directions);
  // The missile must be able to get there before the move, and be missed by it, or it would come out on the mover's far
  // side.
  const SharedState before = move.before();
  return nearest_spot(level, self, move.solid, directions, [&](Vec3 spot) {
    return is_clear(trace_against(level, self, move.carried(spot, shared.box), spot, move.after)) &&
           is_clear(trace_against(level, self, shared.origin, spot, before)) && is_free(level, self, spot, move.solid);
  });
}

bool explodes_on(const Level& level, const Missile& missile, Entity obstacle) {
  return missile.bounce == Bounce::none || (missile.damage != 0 && level.has(obstacle, Trait::damageable));
}

void rest_or_fall(Level& level, Entity self) {
  NetState& net = level.net(self);
  const Trace below = level.trace(sweep_to(level, self, net.pos.base, net.pos.base + support_reach));
  if (below.fraction == 1) net.pos = {.type = TrajectoryType::gravity, .time = level.now(), .base = net.pos.base};
  if (!rules_of(level).constants.missiles_ride_movers) return;
  net.ground = below.entity;
  update_roles(level_state(level), self);
}

/// Moves a missile to `spot`, or explodes or removes it. The missile keeps its velocity; if that is toward the mover,
/// its own flight then bounces it. `hit` names the mover.
void displace(Level& level, Entity self, std::optional<Vec3> spot, Trace hit, bool explodes) {
  if (spot) shift_missile(level, self, *spot);
  if (explodes) {
    hit.end = level.shared(self).origin;
    hit.fraction = 0;
    rules_of(level).missile_impact(level, self, hit);
  } else if (!spot) {
    log_flight(level, self, "lost", hit.entity);
    level.free(self);
  } else if (level.net(self).pos.is_stationary()) {
    rest_or_fall(level, self);
  }
}

bool is_still_solid(const Level& level, const SolidMove& move) {
  return level.alive(move.solid) && level.shared(move.solid).link.linked && level.shared(move.solid).contents != 0;
}

void meet_move(Level& level, Entity self, const SolidMove& move) {
  const SharedState& shared = level.shared(self);
  if (!is_still_solid(level, move) || move.solid == shared.owner) return;
  // Seen from the mover, it is the missile that has moved.
  const Vec3 carried = move.carried(shared.origin, shared.box);
  Trace hit = trace_against(level, self, carried, shared.origin, move.after);
  if (hit.fraction == 1 || hit.start_solid || rules_of(level).run_over(level, self)) return;

  hit.entity = move.solid;
  const LevelClock& clock = clock_of(level);
  const Vec3 own_travel = level.net(self).pos.velocity(clock.now) * to_seconds(clock.now - clock.previous);
  const bool is_overtaken = dot(own_travel - (carried - shared.origin), hit.plane.normal) < 0;
  displace(level, self, spot_after(level, self, move, hit), hit,
           is_overtaken && explodes_on(level, level.get<Missile>(self), move.solid));
}

/// Runs over a stuck missile that a move has met. Only its origin counts, since its box reaches into what it sticks to.
void run_over_if_met(Level& level, Entity self, const SolidMoves& moves) {
  const Vec3 origin = level.shared(self).origin;
  const Contents clip_mask = level.get<Missile>(self).clip_mask;
  const CollisionSpace& space = level_state(level).space;
  for (const SolidMove* move : moves.near(level.shared(self))) {
    if (!is_still_solid(level, *move)) continue;
    const Trace hit = space.trace_against({move->carried(origin, {}), origin, {}, clip_mask}, move->after);
    if (hit.fraction == 1) continue;
    level.set_origin(self, space.trace({.start = origin, .end = hit.end + hit.plane.normal}, {move->solid}).end);
    rules_of(level).run_over(level, self);
    return;
  }
}

bool is_stuck(const Level& level, Entity self) {
  return level.find<Missile>(self) != nullptr && record_of(level, self).motion == MotionKind::none &&
         !level.has(self, Trait::free_after_event);
}

/// Makes the cause of a missile's flight the cause of the events that are logged next.
void resume_cause(Level& level, Entity self) {
  EventLogger& event_logger = level_state(level).event_logger;
  if (event_logger.on()) event_logger.cause = event_logger.pending(self).motion;
}

}  // namespace

void stick_missile(Level& level, Entity self) {
  set_motion(level, self, MotionKind::none);
  std::vector<Entity>& stuck = level.add<StuckMissiles>(world_entity).missiles;
  // Pruning at each power of two keeps the list short at a constant cost for each missile.
  if (std::has_single_bit(stuck.size())) std::erase_if(stuck, [&](Entity other) { return !is_stuck(level, other); });
  stuck.push_back(self);
}

bool has_missiles(const Level& level) {
  const LevelState& state = level_state(level);
  if (state.flying.next(0) != SlotSet::none || !state.resting.empty()) return true;
  const auto* stuck = level.find<StuckMissiles>(world_entity);
  return stuck != nullptr && !stuck->missiles.empty();
}

bool can_move(const Level& level, Entity solid) {
  if (solid == world_entity || !level.alive(solid)) return false;
  const Record& record = record_of(level, solid);
  return record.motion == MotionKind::mover || record.shared.brush_model != 0;
}

bool push_missile(Level& level, Entity self, const SolidMoves& moves) {
  for (const SolidMove* move : moves.near(level.shared(self))) {
    meet_move(level, self, *move);
    if (!is_missile(level, self)) return false;
  }
  return true;
}

bool eject_missile(Level& level, Entity self, Entity mover) {
  std::vector<Vec3> directions;
  // Of spots that are equally near, the one that it came from is taken.
  const Vec3 back = -normalized(level.net(self).pos.velocity(level.now()));
  if (back != Vec3{}) directions.push_back(back);
  directions.push_back(straight_up);
  add_directions_along(straight_up, {}, {}, directions);
  directions.push_back(-straight_up);
  const std::optional<Vec3> spot =
      nearest_spot(level, self, mover, directions, [&](Vec3 tried) { return is_free(level, self, tried, mover); });

  const Vec3 origin = level.shared(self).origin;
  const Trace hit{.plane = {.normal = normalized(spot.value_or(origin) - origin)}, .entity = mover};
  displace(level, self, spot, hit, explodes_on(level, level.get<Missile>(self), mover));
  return is_missile(level, self);
}

void push_remaining_missiles(Level& level, const SolidMoves& moves) {
  if (moves.empty()) return;
  LevelState& state = level_state(level);
  const std::uint32_t end = state.rules.constants.missiles_move_last ? 0 : moves.last_slot();
  for (std::uint32_t slot = state.flying.next(0); slot < end; slot = state.flying.next(slot + 1)) {
    const Entity self = state.pool.at(slot);
    if (!level.shared(self).link.linked) continue;
    resume_cause(level, self);
    push_missile(level, self, moves);
  }

  auto* stuck = level.find<StuckMissiles>(world_entity);
  if (stuck == nullptr) return;
  std::erase_if(stuck->missiles, [&](Entity self) { return !is_stuck(level, self); });
  // A blast may add to the list.
  for (const Entity self : std::vector(stuck->missiles)) {
    if (!is_stuck(level, self)) continue;
    resume_cause(level, self);
    run_over_if_met(level, self, moves);
  }
}

}  // namespace gentity
