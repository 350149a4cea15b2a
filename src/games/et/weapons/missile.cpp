#include "games/et/weapons/missile.hpp"

#include "engine/core/direction.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/turn.hpp"
#include "games/et/edition.hpp"
#include "games/et/objectives/explosive.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The damage that a missile does to a pane of glass on its way through.
constexpr int usual_punch = 20;
constexpr int heavy_punch = 999;
constexpr float steepest_floor = 0.2F;
/// The share of a mover's velocity that a bounce off it picks up.
constexpr float ground_drag = 0.85F;
constexpr int shake_per_damage = 4;

const std::optional<TraceMap>& trace_map_of(const Level& level) { return level.map().data().content().trace_map; }

void lose(Level& level, Entity self) {
  log_flight(level, self, "lost", {});
  level.free(self);
}

/// Damages a weak breakable in the missile's way. Returns whether it broke, so that the missile flies on.
bool punch_through(Level& level, Entity self, const Missile& missile, Entity obstacle) {
  const int punch = missile.means == Means::panzerfaust || missile.means == Means::mortar ? heavy_punch : usual_punch;
  if (!is_breakable(level, obstacle) || level.health(obstacle) == 0 || level.health(obstacle) > punch) return false;
  level.damage(obstacle, {.amount = punch,
                          .attacker = missile.parent,
                          .inflictor = self,
                          .means = missile.means,
                          .point = level.shared(self).origin});
  return !level.alive(obstacle) || level.health(obstacle) <= 0;
}

float speed_kept(Bounce bounce, Entity ground) {
  if (bounce == Bounce::elastic) return 1;
  // A missile in the air has no ground, so walls take the extra half too.
  return (bounce == Bounce::soft ? 0.35F : 0.65F) * (ground == world_entity ? 1 : 0.5F);
}

void bounce(Level& level, Entity self, Missile& missile, const Trace& hit) {
  NetState& net = level.net(self);
  Vec3 velocity = reflected_velocity(level, net.pos, hit);
  if (hit.plane.normal.z > steepest_floor) net.ground = hit.entity;
  if (level.alive(net.ground)) velocity += level.instant_velocity(net.ground) * ground_drag;
  velocity *= speed_kept(missile.bounce, net.ground);
  update_roles(level, self);
  level.add_event(self, Event::grenade_bounce);

  if (missile.bounce != Bounce::elastic && comes_to_rest(velocity, hit)) {
    level.set_origin(self, hit.end);
    missile.clip_mask &= ~contents::body;
    if (net.weapon == static_cast<std::uint8_t>(Weapon::smoke_bomb)) level.shared(self).owner = world_entity;
    return log_flight(level, self, "rest", hit.entity);
  }
  // The rest of this frame's flight is lost.
  const Vec3 restart = level.shared(self).origin += hit.plane.normal;
  net.pos = {.type = net.pos.type, .time = level.now(), .base = truncated(restart), .delta = truncated(velocity)};
  log_flight(level, self, "bounce", hit.entity);
}

Event explosion_event(const NetState& net) {
  return net.weapon == static_cast<std::uint8_t>(Weapon::air_strike) ? Event::missile_miss_large : Event::missile_miss;
}

void explode_on_contact(Level& level, Entity self, const Missile& missile, const Trace& hit) {
  const NetState& net = level.net(self);
  log_flight(level, self, "explode", hit.entity);
  Blast splash = splash_of(missile, self, hit.end);
  if (missile.damage != 0) {
    splash.spared = hit.entity;
    const Vec3 velocity = net.pos.velocity(level.now());
    level.damage(hit.entity, {.amount = missile.damage,
                              .attacker = missile.parent,
                              .inflictor = self,
                              .means = missile.means,
                              .direction = velocity != Vec3{} ? velocity : straight_up,
                              .point = hit.end});
  }
  if (const Entity flash = level.temp_entity(hit.end, explosion_event(net), direction_byte(hit.plane.normal))) {
    level.net(flash).weapon = net.weapon;
  }
  if (missile.splash_damage != 0) level.damage(splash);
  level.free(self);
}

}  // namespace

Vec3 snapped_toward(Vec3 point, Vec3 toward) {
  for (int i = 0; i < 3; ++i) {
    point[i] = toward[i] <= point[i] ? std::floor(point[i]) : std::ceil(point[i]);
  }
  return point;
}

Entity launch_missile(Level& level, Entity player, MissileLaunch shot) {
  require_et(level);
  const Entity self = level.spawn(shot.classname, shot.flight.base);
  if (!level.alive(self)) return {};
  shot.missile.parent = player;
  shot.missile.clip_mask = missile_mask;
  shot.missile.splash_means = shot.missile.means;
  shot.flight.time = level.now() - missile_prestep;
  shot.flight.delta = truncated(shot.flight.delta);
  launch(level, self, shot.missile, shot.flight);
  level.add<TeamOwner>(self).team = team_of(level, player);
  level.net(self).weapon = static_cast<std::uint8_t>(shot.weapon);
  level.shared(self).server_flags |= server_flag::broadcast;
  if (shot.lobbed) level.add<LobbedMissile>(self);
  return self;
}

bool fly_outside(Level& level, Entity self) {
  auto* lobbed = level.find<LobbedMissile>(self);
  if (lobbed == nullptr || !lobbed->outside || !trace_map_of(level)) return false;
  const TraceMap& heights = *trace_map_of(level);
  Vec3& origin = level.shared(self).origin;
  const Vec3 position = net_of(level, self).pos.position(level.now());
  // Its origin is still the last frame's, so it is lost one frame after it passes the edge.
  if (!heights.covers(origin) || position.z < heights.floor()) {
    lose(level, self);
    return true;
  }

  // Above a known sky its origin waits where it left. Beside the map there is none, and it follows its trajectory.
  const float sky = heights.sky_height(position);
  if (position.z > sky) return true;
  origin = position;
  lobbed->outside = sky == TraceMap::unknown_sky;
  return lobbed->outside;
}

void meet_sky(Level& level, Entity self) {
  auto* lobbed = level.find<LobbedMissile>(self);
  if (lobbed == nullptr || !trace_map_of(level)) return lose(level, self);
  lobbed->outside = true;
  level.unlink(self);
  think_if_due(level, self);
}

void meet_obstacle(Level& level, Entity self, const Trace& hit) {
  auto& missile = level.get<Missile>(self);
  if (punch_through(level, self, missile, hit.entity) || !level.alive(self)) return;
  const bool strikes = missile.damage != 0 && level.has(hit.entity, Trait::damageable);
  if (missile.bounce != Bounce::none && !strikes) return bounce(level, self, missile, hit);
  explode_on_contact(level, self, missile, hit);
}

void explode_on_time(Level& level, Entity self) {
  const auto& missile = level.get<Missile>(self);
  const Vec3 origin = level.shared(self).origin;
  log_flight(level, self, "explode", {});
  end_flight(level, self, truncated(origin));
  if (missile.splash_damage != 0) level.damage(splash_of(missile, self, origin));
  if (!level.alive(self)) return;

  level.add_event(self, explosion_event(level.net(self)), direction_byte(straight_up));
  level.link(self);
  if (missile.means == Means::rifle_grenade) return;
  if (const Entity shake = level.temp_entity(origin, Event::screen_shake, missile.splash_damage * shake_per_damage)) {
    level.shared(shake).server_flags |= server_flag::broadcast;
  }
}

}  // namespace gentity::et
