// What a missile does when it meets something.
#include "engine/level/level_access.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/missile_impact.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/weapons/grapple.hpp"
#include "games/arena/weapons/mine.hpp"
#include "games/arena/weapons/shield.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

void bounce_off_shield(Level& level, Entity self, Missile& missile, Trace hit) {
  const Trajectory& flight = level.net(self).pos;
  missile.passing = hit.entity;
  const std::optional<ShieldImpact> glance = strike_shield(level, hit.entity, flight.base, normalized(flight.delta));
  if (!glance) return;
  hit.plane.normal = glance->normal;
  rebound(level, self, reflected_velocity(level, flight, hit), glance->normal);
  log_flight(level, self, "bounce", hit.entity);
}

}  // namespace

void missile_impact(Level& level, Entity missile, const Trace& hit) {
  auto& flying = level.get<Missile>(missile);
  if (bounces_off(level, flying, hit)) {
    bounce_missile(level, missile, hit);
  } else if (is_mine(level, missile)) {
    land_mine(level, missile, hit);
  } else if (is_shielded(level, hit.entity)) {
    bounce_off_shield(level, missile, flying, hit);
  } else if (is_hook(level, missile)) {
    anchor_hook(level, missile, hit);
  } else {
    detonate_missile(level, missile, hit);
  }
}

bool run_over(Level& level, Entity missile) {
  if (record_of(level, missile).motion == MotionKind::missile) return false;
  if (is_mine(level, missile)) {
    set_off_mine(level, missile);
  } else {
    level.free(missile);
  }
  return true;
}

}  // namespace gentity::arena
