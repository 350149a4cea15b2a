// Traces a bullet through what it breaks, and deals its damage.
#include "engine/collision/entity_box.hpp"
#include "engine/core/direction.hpp"
#include "games/et/damage.hpp"
#include "games/et/edition.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/player.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/firing.hpp"

namespace gentity::et {
namespace {

/// The head's box, relative to the eye.
constexpr Bounds head_box{{-6, -6, -4}, {6, 6, 8}};
/// The most breakables that one bullet passes through. It is more than any map puts in a row, and bounds the work.
constexpr int most_obstacles = 32;

/// The bullet's damage at a point. The fall-off is linear in the square of the distance.
int damage_at(const Bullet& bullet, Vec3 point) {
  constexpr float near = fall_off_start * fall_off_start;
  constexpr float far = fall_off_end * fall_off_end;
  if (bullet.fall_off == 0) return bullet.damage;
  const Vec3 way = point - bullet.from;
  const float share = 1 - bullet.fall_off * std::clamp((dot(way, way) - near) / (far - near), 0.0F, 1.0F);
  return to_int(static_cast<float>(bullet.damage) * share);
}

std::uint16_t head_flags(const Level& level, const Bullet& bullet, Entity victim, Vec3 end) {
  if (!bullet.hits_heads || !is_standing(level, victim)) return 0;
  const SharedState head{.origin = eye_of(level, victim), .box = head_box};
  const Sweep ray{.start = bullet.from, .end = end, .mask = mask::shot};
  if (trace_entity_box(ray, head, contents::body, GameKind::et).fraction == 1) return 0;
  return hit_flag::head | (bullet.fall_off != 0 ? hit_flag::falls_off : 0) |
         (bullet.pierces_helmets ? hit_flag::pierces_helmet : 0);
}

void show_impact(Level& level, const Bullet& bullet, const Trace& hit) {
  const bool in_flesh = is_player(level, hit.entity);
  const Entity mark = level.temp_entity(
      snapped_toward(hit.end, bullet.from), in_flesh ? Event::bullet_hit_flesh : Event::bullet_hit_wall,
      in_flesh ? static_cast<int>(hit.entity.slot) : direction_byte(hit.plane.normal));
  if (mark) level.net(mark).other = bullet.shooter;
}

/// Traces a bullet, ignoring both the shooter and `passed`.
Trace follow(const Level& level, Vec3 from, Vec3 end, Entity shooter, Entity passed) {
  const Trace hit = level.trace({.start = from, .end = end, .mask = mask::shot}, shooter);
  if (!passed || hit.entity != passed) return hit;
  return level.trace({.start = hit.end, .end = end, .mask = mask::shot}, passed);
}

}  // namespace

void fire_bullet(Level& level, const Bullet& bullet) {
  require_et(level);
  const Axes aim = axes_of(bullet.angles);
  const float sideways = random_offset(level, bullet.spread);
  const float upward = random_offset(level, bullet.spread);
  const Vec3 end = bullet.from + aim.forward * bullet.range + aim.right * sideways + aim.up * upward;

  Vec3 from = bullet.from;
  Entity passed = bullet.gun;
  for (int obstacle = 0; obstacle < most_obstacles; ++obstacle) {
    const Trace hit = follow(level, from, end, bullet.shooter, passed);
    if (hit.fraction == 1 || (hit.surface_flags & surface::no_impact) != 0) return;
    show_impact(level, bullet, hit);
    const bool breakable = is_breakable(level, hit.entity) && level.has(hit.entity, Trait::damageable);
    const int health_before = breakable ? level.health(hit.entity) : 0;
    const int damage = damage_at(bullet, hit.end);
    level.damage(hit.entity, {.amount = damage,
                              .attacker = bullet.shooter,
                              .inflictor = bullet.shooter,
                              .means = bullet.means,
                              .direction = aim.forward,
                              .point = hit.end,
                              .flags = head_flags(level, bullet, hit.entity, end)});
    // The bullet goes on through a breakable that it destroyed, and strikes again at one that a second hit would
    // destroy.
    const int left = level.alive(hit.entity) ? level.health(hit.entity) : 0;
    if (!breakable || left > damage || left == health_before) return;
    if (left <= 0) passed = hit.entity;
    from = hit.end;
  }
}

}  // namespace gentity::et
