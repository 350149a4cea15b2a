// A flamethrower's puff: it slows, swells, bounces off what it meets, and burns whatever it reaches.
#include "engine/level/damage.hpp"
#include "games/et/edition.hpp"
#include "games/et/player.hpp"
#include "games/et/players/burning.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/team.hpp"
#include "gentity/et/tick.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<float> usual_flame_radius{.v2_60 = 100, .legacy = 140};
constexpr PerEdition<Time> usual_flame_interval{.v2_60 = 50ms, .legacy = 100ms};

struct FlameFigures {
  static constexpr std::string_view figures_name = "flamethrower";

  float radius = 0;
  Time interval{};
  int damage = 5;
  int object_damage = 2;
  Time life = 1975ms;
  float speed = 1200;
  float slowing = 120;
  float last_speed = 60;
  float growth = 10;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::flamethrower));
    list.add("interval", interval, "How often a puff burns what it reaches, in ms.", {.least = 50});
    list.add("damage", damage, "Damage to a player in the flames, at most every 50 ms.");
    list.add("object_damage", object_damage, "Damage to anything else, by each puff.");
    list.add("fuse", life, "How long a puff lasts, in ms.");
    list.add("speed", speed, "Units per second at which a puff sets out.");
    list.add("slowing", slowing, "The speed that it loses every 50 ms.");
    list.add("last_speed", last_speed, "The speed at which it stops slowing.");
    list.add("growth", growth, "How much its radius grows every 50 ms.");
    list.add("radius", radius, "The radius at which it stops growing.");
  }
};

constexpr Bounds core{{-4, -4, -4}, {4, 4, 4}};

struct Flame {
  static constexpr std::string_view part_name = "flame";

  Entity shooter;
  Vec3 direction;
  float speed = 0;
  float radius = 0;
  bool bounced = false;  ///< Only a flame that has bounced can burn its own shooter.
  Time goes_out{};
  Time next_burn{};

  void declare(Fields& fields) {
    fields.state("shooter", shooter);
    fields.state("direction", direction);
    fields.state("speed", speed);
    fields.state("radius", radius);
    fields.state("bounced", bounced);
    fields.state("goes_out", goes_out);
    fields.state("next_burn", next_burn);
  }
};

bool reaches(const Level& level, Vec3 from, float radius, Entity target) {
  const Bounds& bounds = level.shared(target).link.bounds;
  if (distance_to(bounds, from) >= radius) return false;
  const Trace line = level.trace({.start = from, .end = center(bounds)});
  return line.fraction == 1 || line.entity == target;
}

void burn(Level& level, Entity self, const Flame& flame, Entity target) {
  const auto& tuned = figures<FlameFigures>(level);
  const bool is_flesh = is_player(level, target);
  // All puffs drift in the same frames, so however many a player stands in, they burn once a tick.
  if (is_flesh && !ignite_player(level, target, flame.shooter)) return;
  level.damage(target, {.amount = is_flesh ? tuned.damage : tuned.object_damage,
                        .attacker = flame.shooter,
                        .inflictor = self,
                        .means = Means::flamethrower,
                        .direction = Vec3{},  // It staggers, but does not push.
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
  const auto& tuned = figures<FlameFigures>(level);
  flame.speed = std::max(flame.speed - tuned.slowing, std::min(tuned.last_speed, flame.speed));
  flame.radius = std::min(flame.radius + tuned.growth, tuned.radius);
  level.set_origin(self, hit.end);
  level.link(self);
  level.think_at(self, next_tick(level));

  // With frames of another length, a tick can come a little early.
  if (level.now() + stock_tick / 2 < flame.next_burn) return;
  flame.next_burn = level.now() + tuned.interval;
  for (const Entity target : level.entities_in(grown({hit.end, hit.end}, flame.radius), 0, role::hurtable)) {
    if (!level.alive(self)) return;
    if (!level.has(target, Trait::damageable) || (target == flame.shooter && !flame.bounced)) continue;
    if (reaches(level, hit.end, flame.radius, target)) burn(level, self, flame, target);
  }
}

}  // namespace

void declare_flames(Registry& registry, Edition edition) {
  declare_figures(registry, FlameFigures{usual_flame_radius(edition), usual_flame_interval(edition)});
  declare_burning(registry);
  registry.add({.name = "flamechunk",
                .help = "A puff from a flamethrower.",
                .shape = Shape::runtime,
                .parts = {part<Flame>, part<TeamOwner>},
                .think = drift});
}

void launch_flame(Level& level, Entity player) {
  const Entity puff = level.spawn("flamechunk", muzzle_of(level, player, Weapon::flamethrower));
  if (!level.alive(puff)) return;
  const auto& tuned = figures<FlameFigures>(level);
  level.get<Flame>(puff) = {.shooter = player,
                            .direction = facing_of(level, player),
                            .speed = tuned.speed,
                            .goes_out = level.now() + tuned.life};
  level.get<TeamOwner>(puff).team = team_of(level, player);
  level.net(puff).weapon = static_cast<std::uint8_t>(Weapon::flamethrower);
  // Clients make the flames from the player who fires.
  level.shared(puff).server_flags |= server_flag::no_client;
  level.think_at(puff, next_tick(level));
}

}  // namespace gentity::et
