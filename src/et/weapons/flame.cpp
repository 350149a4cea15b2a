// A flamethrower's puff: it slows, swells, bounces off what it meets, and burns whatever it reaches.
#include "et/players/life.hpp"
#include "et/team.hpp"
#include "et/tick.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"
#include "game/damage.hpp"

namespace gentity::et {
namespace {

constexpr Time life_span = 1975ms;
constexpr float first_speed = 1200;
constexpr float slowing_per_tick = 120;
constexpr float last_speed = 60;
constexpr float growth_per_tick = 10;
constexpr float full_radius = 100;
constexpr Bounds core{{-4, -4, -4}, {4, 4, 4}};

struct Flame {
  static constexpr std::string_view part_name = "flame";

  Entity shooter;
  Vec3 direction;
  float speed = first_speed;
  float radius = 0;
  bool bounced = false;  ///< Only then can it burn its own shooter.
  Time goes_out{};

  void declare(Fields& fields) {
    fields.state("shooter", shooter);
    fields.state("direction", direction);
    fields.state("speed", speed);
    fields.state("radius", radius);
    fields.state("bounced", bounced);
    fields.state("goes_out", goes_out);
  }
};

bool reaches(const Level& level, Vec3 from, float radius, Entity target) {
  const Bounds& bounds = level.shared(target).link.bounds;
  if (distance_to(bounds, from) >= radius) return false;
  const Trace line = level.trace({.start = from, .end = center(bounds)});
  return line.fraction == 1 || line.entity == target;
}

void burn(Level& level, Entity self, const Flame& flame, Entity target) {
  auto* life = level.find<Life>(target);
  // All puffs drift in the same frames, so however many a player stands in, they burn once a tick.
  if (life != nullptr && std::exchange(life->burnt_at, level.now()) == level.now()) return;
  level.damage(target, {.amount = life != nullptr ? 5 : 2,
                        .attacker = flame.shooter,
                        .inflictor = self,
                        .means = Means::flamethrower,
                        .point = level.shared(self).origin});
}

void drift(Level& level, Entity self) {
  auto& flame = level.get<Flame>(self);
  const Vec3 from = level.shared(self).origin;
  const Vec3 to = from + flame.direction * (flame.speed * to_seconds(stock_tick));
  const Trace hit = level.trace({.start = from, .end = to, .box = core, .mask = contents::solid}, flame.shooter);
  const bool quenched = (level.point_contents(hit.end) & mask::liquid) != 0;
  if (level.now() > flame.goes_out || quenched || (hit.surface_flags & surface::no_impact) != 0)
    return level.free(self);

  if (hit.fraction < 1) {
    flame.direction -= hit.plane.normal * (2 * dot(flame.direction, hit.plane.normal));
    flame.bounced = true;
  }
  flame.speed = std::max(flame.speed - slowing_per_tick, last_speed);
  flame.radius = std::min(flame.radius + growth_per_tick, full_radius);
  level.set_origin(self, hit.end);
  level.link(self);
  level.think_at(self, next_tick(level));

  for (const Entity target : level.entities_in(grown({hit.end, hit.end}, flame.radius), 0, role::hurtable)) {
    if (!level.alive(self)) return;
    if (!level.has(target, Trait::damageable) || (target == flame.shooter && !flame.bounced)) continue;
    if (reaches(level, hit.end, flame.radius, target)) burn(level, self, flame, target);
  }
}

}  // namespace

void declare_flames(Registry& registry) {
  registry.add({.name = "flamechunk",
                .help = "A puff from a flamethrower.",
                .shape = Shape::runtime,
                .parts = {part<Flame>, part<Allegiance>},
                .think = drift});
}

void launch_flame(Level& level, Entity player) {
  const Entity puff = level.spawn("flamechunk", muzzle_of(level, player, Weapon::flamethrower));
  if (!level.alive(puff)) return;
  level.get<Flame>(puff) = {
      .shooter = player, .direction = facing_of(level, player), .goes_out = level.now() + life_span};
  level.get<Allegiance>(puff).team = team_of(level, player);
  level.net(puff).weapon = static_cast<std::uint8_t>(Weapon::flamethrower);
  level.think_at(puff, next_tick(level));
}

}  // namespace gentity::et
