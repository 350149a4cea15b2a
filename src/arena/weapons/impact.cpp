// What a missile does when it meets something, or its fuse ends.
#include "arena/gear.hpp"
#include "arena/weapons/grapple.hpp"
#include "arena/weapons/mine.hpp"
#include "arena/weapons/shield.hpp"
#include "arena/weapons/weapons.hpp"
#include "core/direction.hpp"
#include "game/missile.hpp"

namespace gentity::arena {
namespace {

constexpr float speed_kept_by_half_bounce = 0.65F;

/// The rest of the frame is lost.
void rebound(Level& level, Entity self, Vec3 velocity, Vec3 normal) {
  Trajectory& flight = level.net(self).pos;
  flight.base = level.shared(self).origin += normal;
  flight.delta = velocity;
  flight.time = level.now();
}

void bounce(Level& level, Entity self, Bounce kind, const Trace& hit) {
  NetState& net = level.net(self);
  Vec3 velocity = reflected_velocity(level, net.pos, hit);
  if (kind != Bounce::elastic) velocity *= speed_kept_by_half_bounce;
  if (kind != Bounce::elastic && comes_to_rest(velocity, hit)) {
    level.set_origin(self, hit.end);
    // Clients spin a grenade by the clock; this is where it stops.
    net.time = level.now() / 4;
    log_flight(level, self, "rest", hit.entity);
  } else {
    rebound(level, self, velocity, hit.plane.normal);
    log_flight(level, self, "bounce", hit.entity);
  }
  level.add_event(self, Event::grenade_bounce);
}

void glance_off_shield(Level& level, Entity self, Missile& missile, Trace hit) {
  const Trajectory& flight = level.net(self).pos;
  missile.passing = hit.entity;
  const std::optional<Glance> glance = strike_shield(level, hit.entity, flight.base, normalized(flight.delta));
  if (!glance) return;
  hit.plane.normal = glance->normal;
  rebound(level, self, reflected_velocity(level, flight, hit), glance->normal);
  log_flight(level, self, "bounce", hit.entity);
}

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

void detonate(Level& level, Entity self, const Missile& missile, const Trace& hit) {
  log_flight(level, self, "explode", hit.entity);
  if (missile.damage != 0 && level.has(hit.entity, Trait::damageable)) strike(level, self, missile, hit.entity);
  if (!level.alive(self)) return;

  NetState& net = level.net(self);
  Event event = (hit.surface_flags & surface::metal_steps) != 0 ? Event::missile_miss_metal : Event::missile_miss;
  if (is_flesh(level, hit.entity)) {
    event = Event::missile_hit;
    net.other = hit.entity;
  }
  level.add_event(self, event, direction_byte(hit.plane.normal));
  burst(level, self, missile, snapped_toward(hit.end, net.pos.base), hit.entity);
}

}  // namespace

void missile_impact(Level& level, Entity missile, const Trace& hit) {
  auto& flying = level.get<Missile>(missile);
  if (flying.bounce != Bounce::none && !level.has(hit.entity, Trait::damageable)) {
    bounce(level, missile, flying.bounce, hit);
  } else if (is_mine(level, missile)) {
    land_mine(level, missile, hit);
  } else if (is_shielded(level, hit.entity)) {
    glance_off_shield(level, missile, flying, hit);
  } else if (is_hook(level, missile)) {
    anchor_hook(level, missile, hit);
  } else {
    detonate(level, missile, flying, hit);
  }
}

void explode_missile(Level& level, Entity missile) {
  if (level.has(missile, Trait::free_after_event)) return;
  log_flight(level, missile, "explode", {});
  level.add_event(missile, Event::missile_miss, direction_byte(straight_up));
  // No trace: this is up to a frame past the last point known to be in the open.
  burst(level, missile, level.get<Missile>(missile), truncated(level.net(missile).pos.position(level.now())), {});
}

}  // namespace gentity::arena
