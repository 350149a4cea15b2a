#include "arena/weapons/hitscan.hpp"

#include "arena/match.hpp"
#include "arena/player.hpp"
#include "arena/weapons/rewind.hpp"
#include "arena/weapons/shield.hpp"
#include "arena/weapons/weapons.hpp"
#include "core/direction.hpp"
#include "game/callbacks.hpp"
#include "game/tuning.hpp"

namespace gentity::arena {
namespace {

constexpr int gauntlet_damage = 50;
constexpr float gauntlet_reach = 32;

constexpr int bullet_damage = 7;
constexpr int team_machinegun_damage = 5;
constexpr float machinegun_spread = 200;
constexpr float chaingun_spread = 600;

constexpr int pellet_count = 11;
constexpr int pellet_damage = 10;
constexpr float shotgun_spread = 700;
constexpr float shotgun_aim_length = 4096;

constexpr int lightning_damage = 8;
constexpr float lightning_range = 768;
/// The beam that a client draws is a frame ahead of its command.
constexpr Time lightning_lead = 50ms;

constexpr int rail_damage = 100;
constexpr float rail_range = 8192;
constexpr std::size_t most_rail_victims = 4;
constexpr int rail_hits_to_impress = 2;
constexpr int trail_without_mark = 255;

/// A shot between two shields could go on for ever.
constexpr int most_glances = 10;
constexpr float range_after_glance = 8192;

/// Chance that a client can repeat from one byte, so that it draws the same bullet holes.
class SeededChance {
 public:
  explicit SeededChance(const Shot& shot) : state_(seed_of(shot)) {}

  static std::uint8_t seed_of(const Shot& shot) { return static_cast<std::uint8_t>(shot.time.count()); }

  float unit() {
    state_ = 69069 * state_ + 1;
    return static_cast<float>(state_ & 0xffff) / 0x10000;
  }
  float spread() { return 2 * (unit() - 0.5F); }

 private:
  std::uint32_t state_;
};

/// One straight stretch of a shot.
struct Ray {
  Vec3 start;
  Vec3 end;
  Entity pass;

  [[nodiscard]] Trace trace(const Level& level) const {
    return level.trace({.start = start, .end = end, .mask = mask::shot}, pass);
  }
};

/// The stretch that follows a hit on a shielded player. One that is turned back can hit its shooter.
Ray beyond_shield(Level& level, const Shot& shot, const Ray& ray, const Trace& hit) {
  const std::optional<Glance> glance = strike_shield(level, hit.entity, hit.end, shot.aim.forward);
  if (!glance) return {hit.end, ray.end, hit.entity};
  const Vec3 incoming = glance->point - ray.start;
  const Vec3 outgoing = normalized(incoming + glance->normal * (-2 * dot(incoming, glance->normal)));
  return {glance->point, glance->point + outgoing * range_after_glance, {}};
}

void wound(Level& level, const Shot& shot, const Trace& hit, int damage, Means means) {
  level.damage(hit.entity, {.amount = shot.boosted(damage),
                            .attacker = shot.shooter,
                            .inflictor = shot.shooter,
                            .means = means,
                            .direction = shot.aim.forward,
                            .point = hit.end});
}

void show_bullet_hit(Level& level, const Shot& shot, const Trace& hit) {
  const Entity mark = is_flesh(level, hit.entity)
                          ? level.temp_entity(hit.end, Event::bullet_hit_flesh, static_cast<int>(hit.entity.slot))
                          : level.temp_entity(hit.end, Event::bullet_hit_wall, direction_byte(hit.plane.normal));
  if (!mark) return;
  NetState& net = level.net(mark);
  net.other = shot.shooter;
  net.client = static_cast<int>(shot.shooter.slot);
}

void fire_bullet(Level& level, const Shot& shot, int gun, float usual_spread, int usual_damage, Means means) {
  const float spread = tuned(level, gun, Figure::spread, usual_spread);
  const int damage = tuned(level, gun, Figure::damage, usual_damage);
  SeededChance chance(shot);
  Ray ray{shot.muzzle, stray(shot, spread, chance), shot.shooter};
  const Rewind rewind(level, shot.shooter, shot.time);
  for (int glances = 0; glances < most_glances; ++glances) {
    Trace hit = ray.trace(level);
    if (swallows_shots(hit)) return;
    hit.end = snapped_toward(hit.end, ray.start);
    show_bullet_hit(level, shot, hit);
    if (!is_shielded(level, hit.entity)) return wound(level, shot, hit, damage, means);
    ray = beyond_shield(level, shot, ray, hit);
  }
}

void fire_pellet(Level& level, const Shot& shot, Vec3 end) {
  const int damage = tuned(level, weapon::shotgun, Figure::damage, pellet_damage);
  Ray ray{shot.muzzle, end, shot.shooter};
  for (int glances = 0; glances < most_glances; ++glances) {
    const Trace hit = ray.trace(level);
    if (swallows_shots(hit)) return;
    if (!is_shielded(level, hit.entity)) return wound(level, shot, hit, damage, Means::shotgun);
    ray = beyond_shield(level, shot, ray, hit);
  }
}

void show_flesh_hit(Level& level, const Shot& shot, const Trace& hit) {
  const Entity spray = level.temp_entity(hit.end, Event::missile_hit, direction_byte(hit.plane.normal));
  if (!spray) return;
  NetState& net = level.net(spray);
  net.other = hit.entity;
  net.weapon = level.get<Client>(shot.shooter).state.weapon;
}

bool is_living_enemy(const Level& level, Entity shooter, Entity target) {
  return is_flesh(level, target) && target != shooter && level.health(target) > 0 && !same_team(level, shooter, target);
}

void show_rail_trail(Level& level, const Shot& shot, const Ray& ray, Vec3 end, int parameter) {
  const Entity trail = level.temp_entity(snapped_toward(end, ray.start), Event::rail_trail, parameter);
  if (!trail) return;
  NetState& net = level.net(trail);
  net.client = static_cast<int>(shot.shooter.slot);
  // Where the barrel is drawn.
  net.origin2 = ray.start + shot.aim.right * 4 - shot.aim.up;
}

struct Slug {
  Ray ray;
  Trace last_hit;
  int enemies_hit = 0;
};

Slug drive_slug(Level& level, const Shot& shot) {
  const float range = tuned(level, weapon::railgun, Figure::range, rail_range);
  Slug slug{.ray = {shot.muzzle, shot.muzzle + shot.aim.forward * range, shot.shooter}};
  const Rewind rewind(level, shot.shooter, shot.time);
  // What the slug has gone through is unlinked for the moment, so that the next trace goes farther.
  std::array<Entity, most_rail_victims> pierced{};
  for (Entity& victim : pierced) {
    const Trace& hit = slug.last_hit = slug.ray.trace(level);
    if (!hit.entity || hit.entity == world_entity) break;
    if (!is_shielded(level, hit.entity)) {
      if (is_living_enemy(level, shot.shooter, hit.entity)) ++slug.enemies_hit;
      wound(level, shot, hit, tuned(level, weapon::railgun, Figure::damage, rail_damage), Means::railgun);
    } else if (const Ray next = beyond_shield(level, shot, slug.ray, hit); !next.pass) {
      show_rail_trail(level, shot, slug.ray, hit.end, trail_without_mark);
      slug.ray = next;
    }
    if ((hit.contents & contents::solid) != 0) break;
    if (level.alive(hit.entity) && level.shared(hit.entity).link.linked) level.unlink(victim = hit.entity);
  }
  for (const Entity victim : pierced) {
    if (level.alive(victim)) level.link(victim);
  }
  return slug;
}

void count_rail_hits(Level& level, Entity shooter, int hits) {
  int& streak = level.get<Life>(shooter).rail_streak;
  streak = hits == 0 ? 0 : streak + hits;
  if (streak < rail_hits_to_impress) return;
  streak -= rail_hits_to_impress;
  ++level.get<Client>(shooter).state.standing.impressive;
  show_award(level, shooter, entity_flag::award_impressive);
}

}  // namespace

bool strike_with_gauntlet(Level& level, Entity player) {
  const Shot shot = take_aim(level, player);
  const float reach = tuned(level, weapon::gauntlet, Figure::range, gauntlet_reach);
  const Trace hit = Ray{shot.muzzle, shot.muzzle + shot.aim.forward * reach, player}.trace(level);
  if (swallows_shots(hit) || !level.has(hit.entity, Trait::damageable)) return false;
  const Nested nested(level.state());
  if (!may_fire(level, player, "gauntlet")) return false;
  level.log("fire", player, "gauntlet");
  if (is_flesh(level, hit.entity)) show_flesh_hit(level, shot, hit);
  if (has(level.get<Client>(player).state, powerup::quad)) level.add_event(player, Event::powerup_quad);
  wound(level, shot, hit, tuned(level, weapon::gauntlet, Figure::damage, gauntlet_damage), Means::gauntlet);
  return true;
}

void fire_machinegun(Level& level, const Shot& shot) {
  const int damage = game_type(level) == GameType::team_deathmatch ? team_machinegun_damage : bullet_damage;
  fire_bullet(level, shot, weapon::machinegun, machinegun_spread, damage, Means::machinegun);
}

void fire_chaingun(Level& level, const Shot& shot) {
  fire_bullet(level, shot, weapon::chaingun, chaingun_spread, bullet_damage, Means::chaingun);
}

void fire_shotgun(Level& level, const Shot& shot) {
  // Clients are sent only this and the seed, so the pattern must follow from those.
  const Vec3 sent_aim = truncated(shot.aim.forward * shotgun_aim_length);
  if (const Entity blast = level.temp_entity(shot.muzzle, Event::shotgun, SeededChance::seed_of(shot))) {
    NetState& net = level.net(blast);
    net.origin2 = sent_aim;
    net.other = shot.shooter;
  }
  const Vec3 forward = normalized(sent_aim);
  const Vec3 right = perpendicular(forward);
  const Vec3 up = cross(forward, right);

  SeededChance chance(shot);
  const Rewind rewind(level, shot.shooter, shot.time);
  const float spread = tuned(level, weapon::shotgun, Figure::spread, shotgun_spread);
  for (int pellet = 0; pellet < pellet_count; ++pellet) {
    const float across = chance.spread() * spread * spread_scale;
    const float above = chance.spread() * spread * spread_scale;
    fire_pellet(level, shot, shot.muzzle + forward * bullet_range + right * across + up * above);
  }
}

void fire_lightning(Level& level, const Shot& shot) {
  const float range = tuned(level, weapon::lightning, Figure::range, lightning_range);
  Shot bolt = shot;
  Entity pass = shot.shooter;
  const Rewind rewind(level, shot.shooter, shot.time + lightning_lead);
  for (int glances = 0; glances < most_glances; ++glances) {
    const Ray ray{bolt.muzzle, bolt.muzzle + bolt.aim.forward * range, pass};
    const Trace hit = ray.trace(level);
    // Clients draw the first stretch by themselves.
    if (const Entity arc = glances > 0 ? level.temp_entity(ray.start, Event::lightning_bolt) : Entity{}) {
      level.net(arc).origin2 = truncated(hit.end);
    }
    if (!hit.entity) return;
    if (is_shielded(level, hit.entity)) {
      const Ray next = beyond_shield(level, bolt, ray, hit);
      bolt.muzzle = next.start;
      pass = next.pass;
      if (!pass) bolt.aim.forward = normalized(next.end - next.start);
      continue;
    }
    wound(level, bolt, hit, tuned(level, weapon::lightning, Figure::damage, lightning_damage), Means::lightning);
    if (is_flesh(level, hit.entity)) {
      show_flesh_hit(level, shot, hit);
    } else if (!swallows_shots(hit)) {
      level.temp_entity(hit.end, Event::missile_miss, direction_byte(hit.plane.normal));
    }
    return;
  }
}

void fire_railgun(Level& level, const Shot& shot) {
  const Slug slug = drive_slug(level, shot);
  const Trace& hit = slug.last_hit;
  show_rail_trail(level, shot, slug.ray, hit.end,
                  swallows_shots(hit) ? trail_without_mark : direction_byte(hit.plane.normal));
  count_rail_hits(level, shot.shooter, slug.enemies_hit);
}

}  // namespace gentity::arena
