#include "games/et/weapons/missile.hpp"

#include "engine/core/direction.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/turn.hpp"
#include "games/et/movement/steps.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/shown/popups.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// Something thrown that cannot even begin its move comes to rest.
constexpr PerEdition<bool> stuck_throws_rest{.v2_60 = false, .legacy = true};
/// A missile that explodes on contact stays to show it, and shakes screens.
constexpr PerEdition<bool> explodes_in_place{.v2_60 = false, .legacy = true};
constexpr PerEdition<bool> hidden_in_sky{.v2_60 = true, .legacy = false};
constexpr PerEdition<bool> satchel_shakes{.v2_60 = true, .legacy = false};
constexpr PerEdition<bool> rifle_grenade_shakes{.v2_60 = false, .legacy = true};

/// The damage that a missile does to a pane of glass on its way through.
constexpr int usual_punch = 20;
constexpr int heavy_punch = 999;
constexpr float steepest_floor = 0.2F;
/// The share of a mover's velocity that a bounce off it picks up.
constexpr float ground_drag = 0.85F;
constexpr int shake_per_damage = 4;

const std::optional<TraceMap>& trace_map_of(const Level& level) { return level.map().data().content().trace_map; }

Weapon weapon_of(const Level& level, Entity missile) { return static_cast<Weapon>(net_of(level, missile).weapon); }

bool is_mortar_shell(const Level& level, Entity missile) {
  return weapon_info(weapon_of(level, missile)).is(weapon_trait::mortar);
}

void lose(Level& level, Entity self, Vec3 where, bool has_left_map) {
  log_flight(level, self, "lost", {});
  if (is_mortar_shell(level, self)) {
    if (const Entity notice = event_for_all(level, Event::mortar_lost, 0, where)) {
      level.net(notice).client = level.net(self).client;
      level.add<NetExtras>(notice).density = has_left_map ? 1 : 0;
    }
  }
  level.free(self);
}

/// Tells clients where a mortar shell will land, once that is less than a second away.
void announce_landing(Level& level, Entity self, LobbedMissile& lobbed) {
  NetState& net = level.net(self);
  if (lobbed.announced || net.pos.velocity(level.now()).z >= 0 || !is_mortar_shell(level, self)) return;
  const Trace ahead = level.trace(
      {.start = level.shared(self).origin, .end = net.pos.position(level.now() + 1s), .mask = missile_mask}, self);
  if (ahead.fraction == 1 || (ahead.surface_flags & surface::no_impact) != 0) return;
  lobbed.announced = true;
  net.origin2 = ahead.end;
  level.add_event(self, Event::mortar_landing);
  level.add_event(self, Event::shell_whistle);
}

/// For a missile that is outside. Returns whether it stays there, or is lost.
bool stays_above_trace_map(Level& level, Entity self, LobbedMissile& lobbed, const TraceMap& heights) {
  Vec3& origin = level.shared(self).origin;
  const Vec3 position = net_of(level, self).pos.position(level.now());
  // Its origin is still the last frame's, so it is lost one frame after it passes the edge.
  if (!heights.covers(origin) || position.z < heights.floor()) {
    lose(level, self, origin, !heights.covers(origin));
    return true;
  }

  // Above a known sky its origin waits where it left. Beside the map there is none, and it follows its trajectory.
  const float sky = heights.sky_height(position);
  if (position.z > sky) return true;
  origin = position;
  lobbed.outside = sky == TraceMap::unknown_sky;
  return lobbed.outside;
}

/// The same without a trace map: the missile comes back at the height at which it left, if there is room.
bool stays_above_exit(Level& level, Entity self, LobbedMissile& lobbed) {
  Vec3& origin = level.shared(self).origin;
  const Vec3 position = net_of(level, self).pos.position(level.now());
  if (position.z >= origin.z) return true;
  if (level.map().trace({.start = position, .end = position, .mask = mask::solid}).start_solid) {
    lose(level, self, position, true);
    return true;
  }
  origin = position;
  lobbed.outside = false;
  return false;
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

void come_to_rest(Level& level, Entity self, Missile& missile, const Trace& hit) {
  level.set_origin(self, hit.end);
  NetState& net = level.net(self);
  net.origin = hit.end;
  net.time = level.now();  // Clients take any angle from it by which to roll the model.
  missile.clip_mask &= ~contents::body;
  if (weapon_of(level, self) == Weapon::smoke_bomb) level.shared(self).owner = world_entity;
  log_flight(level, self, "rest", hit.entity);
}

void bounce(Level& level, Entity self, Missile& missile, const Trace& hit) {
  NetState& net = level.net(self);
  Vec3 velocity = reflected_velocity(level, net.pos, hit);
  if (hit.plane.normal.z > steepest_floor) net.ground = hit.entity;
  if (level.alive(net.ground)) velocity += level.instant_velocity(net.ground) * ground_drag;
  velocity *= speed_kept(missile.bounce, net.ground);
  update_roles(level, self);
  level.add_event(self, Event::grenade_bounce, footstep_surface(hit.surface_flags));
  if (missile.means == Means::rifle_grenade) level.add<NetExtras>(self).effect1 = 1;

  const bool is_stuck =
      stuck_throws_rest(level) && hit.fraction == 0 && weapon_info(weapon_of(level, self)).is(weapon_trait::thrown);
  if (missile.bounce != Bounce::elastic && (is_stuck || comes_to_rest(velocity, hit))) {
    return come_to_rest(level, self, missile, hit);
  }
  // The rest of this frame's flight is lost.
  const Vec3 restart = level.shared(self).origin += hit.plane.normal;
  net.pos = {.type = net.pos.type, .time = level.now(), .base = truncated(restart), .delta = truncated(velocity)};
  log_flight(level, self, "bounce", hit.entity);
}

Event explosion_event(const Level& level, Entity self) {
  const bool is_large = weapon_of(level, self) == Weapon::air_strike && net_of(level, self).pos.is_stationary();
  return is_large ? Event::missile_miss_large : Event::missile_miss;
}

/// How far the missile's blast is felt; 0 if it shakes no screens.
int shake_radius(const Level& level, const Missile& missile) {
  const bool shakes = (missile.means != Means::rifle_grenade || rifle_grenade_shakes(level)) &&
                      (missile.means != Means::satchel || satchel_shakes(level));
  return shakes ? missile.splash_damage * shake_per_damage : 0;
}

void shake_screens(Level& level, Vec3 origin, int radius) {
  const Entity shake = radius != 0 ? event_for_all(level, Event::screen_shake, 0, origin) : Entity{};
  if (shake) level.add<NetExtras>(shake).fire_start = radius;
}

/// Shows the explosion on the missile itself, which stays for that. Clients play no event of an entity that is new to
/// them, so a missile that they have not yet been sent goes at once, and the event gets an entity of its own.
void show_impact(Level& level, Entity self, const Missile& missile, const Trace& hit) {
  const int direction = direction_byte(hit.plane.normal);
  const int radius = shake_radius(level, missile);
  if (explodes_in_place(level) && missile.launch_time < clock_of(level).previous) {
    end_flight(level, self, hit.end);
    level.net(self).origin = hit.end;
    level.add_event(self, Event::missile_miss, direction);
    if (missile.means == Means::rifle_grenade) {
      shake_screens(level, hit.end, radius);
    } else if (radius != 0) {
      level.add_event(self, Event::screen_shake, direction);
      level.add<NetExtras>(self).fire_start = radius;
    }
    level.cancel_think(self);
    return level.link(self);
  }
  if (const Entity flash = level.temp_entity(hit.end, explosion_event(level, self), direction)) {
    level.net(flash).weapon = level.net(self).weapon;
  }
  if (explodes_in_place(level)) shake_screens(level, hit.end, radius);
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
  if (!level.alive(self)) return;
  show_impact(level, self, missile, hit);
  if (missile.splash_damage != 0) level.damage(splash);
  if (!level.has(self, Trait::free_after_event)) level.free(self);
}

}  // namespace

Vec3 snapped_toward(Vec3 point, Vec3 toward) {
  for (int i = 0; i < 3; ++i) {
    point[i] = toward[i] <= point[i] ? std::floor(point[i]) : std::ceil(point[i]);
  }
  return point;
}

void show_missile(Level& level, Entity self, Weapon weapon, Entity owner) {
  NetState& net = level.net(self);
  net.weapon = static_cast<std::uint8_t>(weapon);
  net.team = static_cast<std::uint8_t>(team_of(level, self));
  if (const PlayerState* state = level.player_state(owner)) net.client = state->client;
  level.shared(self).server_flags |= server_flag::broadcast;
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
  show_missile(level, self, shot.weapon, player);
  if (shot.lobbed) level.add<LobbedMissile>(self);
  return self;
}

bool fly_outside(Level& level, Entity self) {
  auto* lobbed = level.find<LobbedMissile>(self);
  if (lobbed == nullptr) return false;
  if (!lobbed->outside) {
    announce_landing(level, self, *lobbed);
    return false;
  }
  const std::optional<TraceMap>& heights = trace_map_of(level);
  return heights ? stays_above_trace_map(level, self, *lobbed, *heights) : stays_above_exit(level, self, *lobbed);
}

void meet_sky(Level& level, Entity self) {
  auto* lobbed = level.find<LobbedMissile>(self);
  if (lobbed == nullptr || (!trace_map_of(level) && !all_throws_are_lobbed(level))) {
    return lose(level, self, level.shared(self).origin, false);
  }
  lobbed->outside = true;
  if (hidden_in_sky(level)) level.unlink(self);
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
  const Event explosion = explosion_event(level, self);
  log_flight(level, self, "explode", {});
  const Vec3 flight_start = level.net(self).pos.base;
  end_flight(level, self, truncated(origin));
  level.net(self).origin = truncated(origin);
  level.net(self).pos.base = flight_start;  // A thrower whom the blast strikes down turns toward this.
  if (missile.splash_damage != 0) level.damage(splash_of(missile, self, origin));
  if (!level.alive(self)) return;

  level.net(self).pos.base = truncated(origin);
  level.add_event(self, explosion, direction_byte(straight_up));
  level.link(self);
  shake_screens(level, origin, shake_radius(level, missile));
}

}  // namespace gentity::et
