#include "engine/level/missile_impact.hpp"

#include "engine/core/direction.hpp"
#include "engine/level/missile.hpp"

namespace gentity {
namespace {

constexpr float speed_kept_by_half_bounce = 0.65F;

void strike(Level& level, Entity self, const Missile& missile, Entity victim) {
  const Vec3 velocity = level.net(self).pos.velocity(level.now());
  level.damage(victim, {.amount = missile.damage,
                        .attacker = missile.parent,
                        .inflictor = self,
                        .means = missile.means,
                        .direction = velocity == Vec3{} ? straight_up : velocity,
                        .point = level.shared(self).origin});
}

void burst(Level& level, Entity self, const Missile& missile, Vec3 center, Entity spared) {
  end_flight(level, self, center);
  if (missile.splash_damage != 0) {
    Blast splash = splash_of(missile, self, center);
    if (spared) splash.spared = spared;
    level.damage(splash);
  }
  if (level.alive(self)) level.link(self);
}

/// Where a missile explodes when its fuse ends: up to a frame's flight past its last traced position. As in the stock
/// game that may be inside a wall, but it is never inside or beyond a mover.
Vec3 fuse_point(Level& level, Entity self) {
  const SharedState& shared = level.shared(self);
  const Vec3 ahead = level.net(self).pos.position(level.now());
  if (ahead == shared.origin) return truncated(ahead);
  const Trace way = level.trace({.start = shared.origin, .end = ahead}, shared.owner);
  return truncated(can_move(level, way.entity) ? way.end + way.plane.normal : ahead);
}

}  // namespace

void rebound(Level& level, Entity self, Vec3 velocity, Vec3 normal) {
  Trajectory& flight = level.net(self).pos;
  flight.base = level.shared(self).origin += normal;
  flight.delta = velocity;
  flight.time = level.now();
}

bool bounces_off(const Level& level, const Missile& missile, const Trace& hit) {
  return missile.bounce != Bounce::none && !level.has(hit.entity, Trait::damageable);
}

void bounce_missile(Level& level, Entity self, const Trace& hit) {
  const Bounce kind = level.get<Missile>(self).bounce;
  NetState& net = level.net(self);
  Vec3 velocity = reflected_velocity(level, net.pos, hit);
  if (kind != Bounce::elastic) velocity *= speed_kept_by_half_bounce;
  if (kind != Bounce::elastic && comes_to_rest(velocity, hit)) {
    level.set_origin(self, hit.end);
    // Clients spin a moving grenade by the clock. This field gives them the angle at which it stopped.
    net.time = level.now() / 4;
    log_flight(level, self, "rest", hit.entity);
  } else {
    rebound(level, self, velocity, hit.plane.normal);
    log_flight(level, self, "bounce", hit.entity);
  }
  level.add_event(self, Event::grenade_bounce);
}

void detonate_missile(Level& level, Entity self, const Trace& hit) {
  const Missile& missile = level.get<Missile>(self);
  log_flight(level, self, "explode", hit.entity);
  if (missile.damage != 0 && level.has(hit.entity, Trait::damageable)) strike(level, self, missile, hit.entity);
  if (!level.alive(self)) return;

  NetState& net = level.net(self);
  Event event = (hit.surface_flags & surface::metal_steps) != 0 ? Event::missile_miss_metal : Event::missile_miss;
  if (level.player_state(hit.entity) != nullptr && level.has(hit.entity, Trait::damageable)) {
    event = Event::missile_hit;
    net.other = hit.entity;
  }
  level.add_event(self, event, direction_byte(hit.plane.normal));
  burst(level, self, missile, truncated_toward(hit.end, net.pos.base), hit.entity);
}

void explode_in_flight(Level& level, Entity self) {
  if (level.has(self, Trait::free_after_event)) return;
  log_flight(level, self, "explode", {});
  level.add_event(self, Event::missile_miss, direction_byte(straight_up));
  burst(level, self, level.get<Missile>(self), fuse_point(level, self), {});
}

Vec3 truncated_toward(Vec3 point, Vec3 anchor) {
  Vec3 snapped = truncated(point);
  for (int axis = 0; axis < 3; ++axis) {
    if (anchor[axis] > point[axis]) snapped[axis] += 1;
  }
  return snapped;
}

}  // namespace gentity
