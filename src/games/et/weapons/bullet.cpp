// Traces a bullet through what it breaks, and deals its damage.
#include "games/et/damage.hpp"
#include "games/et/edition.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/player.hpp"
#include "games/et/players/hit_boxes.hpp"
#include "games/et/queries.hpp"
#include "games/et/shown/materials.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/et/firing.hpp"

namespace gentity::et {
namespace {

/// A bullet weakens in step with the square of the distance, and not with the distance itself.
constexpr PerEdition<bool> falls_off_by_square{.v2_60 = true, .legacy = false};

/// The most breakables that one bullet passes through. It is more than any map puts in a row, and bounds the work.
constexpr int most_obstacles = 32;

int damage_at(const Level& level, const Bullet& bullet, Vec3 point) {
  if (bullet.fall_off == 0) return bullet.damage;
  const auto measure = [&](float distance) { return falls_off_by_square(level) ? distance * distance : distance; };
  const float beyond = measure(length(point - bullet.from)) - measure(fall_off_start);
  const float share = std::clamp(beyond / (measure(fall_off_end) - measure(fall_off_start)), 0.0F, 1.0F);
  return to_int(static_cast<float>(bullet.damage) * (1 - bullet.fall_off * share));
}

std::uint16_t flags_of_hit(const Level& level, const Bullet& bullet, const Trace& hit, Vec3 aim) {
  if (!is_standing(level, hit.entity)) return hit_flag::bullet;
  const BodyPart part = part_hit(level, hit.entity, hit.end, aim, bullet.seen_at);
  if (part == BodyPart::arms) return hit_flag::bullet | hit_flag::arms;
  if (part == BodyPart::legs) return hit_flag::bullet | hit_flag::legs;
  if (part != BodyPart::head || !bullet.hits_heads) return hit_flag::bullet;
  return hit_flag::bullet | hit_flag::head | (bullet.fall_off != 0 ? hit_flag::falls_off : 0) |
         (bullet.pierces_helmets ? hit_flag::pierces_helmet : 0);
}

/// Deals the hit, and shows it. Clients draw no bullet by themselves, so one that hits nothing is shown too.
void strike(Level& level, const Bullet& bullet, const Trace& impact, const Hit& hit) {
  show_leak(level, impact);
  const bool is_felt = is_player(level, impact.entity) && why_harmless(level, impact.entity, hit).empty();
  const HitSound sound = is_felt ? hit_sound_of(level, impact.entity, hit) : HitSound::none;
  const Weapon weapon = legacy_means(level, hit).weapon;
  level.damage(impact.entity, hit);

  const Entity mark = level.temp_entity(snapped_toward(impact.end, bullet.from), Event::bullet);
  if (!mark) return;
  NetState& net = level.net(mark);
  net.other = bullet.shooter;
  net.other2 = impact.entity;
  net.weapon = static_cast<std::uint8_t>(weapon);
  net.model_index = static_cast<int>(sound);
}

}  // namespace

void fire_bullet(Level& level, const Bullet& bullet) {
  require_et(level);
  const Axes aim = axes_of(bullet.angles);
  const float sideways = random_offset(level, bullet.spread);
  const float upward = random_offset(level, bullet.spread);
  ShotRay ray{.start = bullet.from,
              .end = bullet.from + aim.forward * bullet.range + aim.right * sideways + aim.up * upward,
              .shooter = bullet.shooter,
              .passed = bullet.gun,
              .seen_at = bullet.seen_at};
  for (int obstacle = 0; obstacle < most_obstacles; ++obstacle) {
    const Trace hit = trace_shot(level, ray);
    const bool breakable = is_breakable(level, hit.entity) && level.has(hit.entity, Trait::damageable);
    const int health_before = breakable ? level.health(hit.entity) : 0;
    const int damage = damage_at(level, bullet, hit.end);
    strike(level, bullet, hit,
           {.amount = damage,
            .attacker = bullet.shooter,
            .inflictor = bullet.shooter,
            .means = bullet.means,
            .direction = aim.forward,
            .point = hit.end,
            .flags = flags_of_hit(level, bullet, hit, aim.forward)});
    // The bullet goes on through a breakable that it destroyed, and strikes again at one that a second hit would
    // destroy.
    const int left = breakable && level.alive(hit.entity) ? level.health(hit.entity) : 0;
    if (!breakable || left > damage || left == health_before) return;
    if (left <= 0) ray.passed = hit.entity;
    ray.start = hit.end;
  }
}

}  // namespace gentity::et
