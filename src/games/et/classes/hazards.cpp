// Shooters and traps: entities that attack when they are used.
#include <numbers>

#include "engine/core/direction.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/missile.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/damage.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/exact_math.hpp"

namespace gentity::et {
namespace {

/// A shooter looks for its target this long after it spawns, when the target exists.
constexpr Time targeting_delay = 500ms;
constexpr float rocket_speed = 2500;
constexpr Time rocket_life = 20s;
constexpr float grenade_speed = 700;
constexpr Time grenade_fuse = 2500ms;
constexpr float missile_gravity = 800;

struct Shooter {
  static constexpr std::string_view part_name = "shooter";

  float spread = 1;
  Entity aimed_at;

  void declare(Fields& fields) {
    fields.key("random", spread, "How far a shot may stray, in degrees.", Zero::is_default);
    fields.state("aimed_at", aimed_at);
  }
};

void spawn_shooter(Level& level, Entity self) {
  show_model(level, self, "");
  level.link(self);
  if (!level.target(self).empty()) level.think(self, targeting_delay);
}

void find_shooter_target(Level& level, Entity self) { level.get<Shooter>(self).aimed_at = level.pick_target(self); }

/// The vector from the shooter to its target, or else a unit vector along its angles.
Vec3 line_of_fire(const Level& level, Entity self) {
  const Entity target = level.get<Shooter>(self).aimed_at;
  const SharedState& shooter = level.shared(self);
  return level.alive(target) ? level.shared(target).origin - shooter.origin : move_direction(shooter.angles);
}

/// Turns the velocity by a random angle within the shooter's spread, and keeps its length.
Vec3 scattered(Level& level, Entity self, Vec3 velocity) {
  if (velocity == Vec3{}) return velocity;
  const auto reach = static_cast<float>(sine(std::numbers::pi * level.get<Shooter>(self).spread / 180));
  Vec3 aim = normalized(velocity);
  const Vec3 up = perpendicular(aim);
  const Vec3 right = cross(up, aim);
  aim += up * static_cast<float>(level.random().spread() * reach);
  aim += right * static_cast<float>(level.random().spread() * reach);
  return normalized(aim) * length(velocity);
}

struct ShooterMissile {
  Weapon weapon;
  TrajectoryType flight;
  Vec3 velocity;
  Missile missile;
  std::optional<Time> fuse;
};

/// A mortar's first two spawnflags are the bits by which clients know its smoke and its flash.
constexpr std::uint32_t launch_smoke = 1;
constexpr std::uint32_t launch_flash = 2;

void show_launch(Level& level, Entity self) {
  const std::uint32_t effects = level.spawnflags(self) & (launch_smoke | launch_flash);
  if (effects == 0) return;
  if (const Entity launch = level.temp_entity(level.shared(self).origin, Event::map_mortar_fire)) {
    level.add<NetExtras>(launch).density = static_cast<int>(effects);
  }
}

void shoot(Level& level, Entity self, ShooterMissile shot) {
  const Vec3 origin = level.shared(self).origin;
  level.net(self).weapon = static_cast<std::uint8_t>(shot.weapon);
  level.add_event(self, Event::fire_weapon);
  if (shot.weapon == Weapon::map_mortar) show_launch(level, self);
  const Entity missile = level.spawn("map_missile", origin);
  if (!level.alive(missile)) return;
  shot.missile.parent = self;
  shot.missile.clip_mask = missile_mask;
  shot.missile.splash_means = shot.missile.means;
  launch(level, missile, shot.missile,
         {.type = shot.flight,
          .time = level.now() - missile_prestep,
          .base = origin,
          .delta = truncated(scattered(level, self, shot.velocity))});
  level.net(missile).weapon = static_cast<std::uint8_t>(shot.weapon);
  if (shot.fuse) level.think(missile, explode, *shot.fuse);
}

void shoot_rocket(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  shoot(level, self,
        {.weapon = Weapon::panzerfaust,
         .flight = TrajectoryType::linear,
         .velocity = normalized(line_of_fire(level, self)) * rocket_speed,
         .missile = {.damage = 400, .splash_damage = 400, .splash_radius = 300, .means = Means::panzerfaust},
         .fuse = rocket_life});
}

void shoot_grenade(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  warn_fatal(level, self, "crashing-class", "crashes the stock game when it is fired");
  shoot(level, self,
        {.weapon = Weapon::axis_grenade,
         .flight = TrajectoryType::gravity,
         .velocity = normalized(line_of_fire(level, self)) * grenade_speed,
         .missile = {.bounce = Bounce::soft, .splash_damage = 250, .splash_radius = 250, .means = Means::hand_grenade},
         .fuse = grenade_fuse});
}

void shoot_mortar(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const Vec3 apex = line_of_fire(level, self);
  if (!level.alive(level.get<Shooter>(self).aimed_at) || apex.z <= 0) {
    return level.warn(self, "missing-target", "needs a target above it, for the top of the shell's arc");
  }
  const float seconds = std::sqrt(2 * apex.z / missile_gravity);
  shoot(level, self,
        {.weapon = Weapon::map_mortar,
         .flight = TrajectoryType::gravity,
         .velocity = {apex.x / seconds, apex.y / seconds, missile_gravity * seconds},
         .missile = {.damage = 250, .splash_damage = 250, .splash_radius = 120, .means = Means::mortar},
         .fuse = rocket_life});
}

void strike_targets(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  for (const Entity target : level.named(level.target(self))) {
    level.damage(target, {.amount = crushing_damage, .attacker = self, .inflictor = self, .means = Means::crush});
  }
}

void report_unsimulated(Level& level, Entity self) {
  level.warn(self, "unsimulated-class", "is a trap from single play, which here hurts nobody");
}

Class trap_class(const char* name) {
  return {.name = name, .help = "A trap from single play. Here it only takes a slot.", .spawn = report_unsimulated};
}

}  // namespace

void declare_hazards(Registry& registry, Edition edition) {
  const auto declare_shooter = [&](std::string name, std::string help, Use use, std::vector<Spawnflag> flags = {}) {
    registry.add({.name = std::move(name),
                  .help = std::move(help),
                  .parts = {part<Shooter>},
                  .spawnflags = std::move(flags),
                  .spawn = spawn_shooter,
                  .think = find_shooter_target,
                  .use = use});
  };
  declare_shooter("shooter_rocket", "Each use fires a rocket, at its target or along its angles.", shoot_rocket);
  declare_shooter("shooter_grenade", "Each use throws a grenade, at its target or along its angles.", shoot_grenade);
  declare_shooter("shooter_mortar", "Each use lobs a shell whose arc is highest at its target.", shoot_mortar,
                  {{launch_smoke, "smoke_fx", "Clients show smoke at each shot."},
                   {launch_flash, "flash_fx", "Clients show a flash."}});
  registry.add({.name = "map_missile", .help = "What a shooter has fired.", .shape = Shape::runtime});
  registry.add({.name = "props_damageinflictor", .help = "A use crushes its targets.", .use = strike_targets});
  if (has_leftover_classes(edition)) registry.add(trap_class("misc_grabber_trap"));
  registry.add(trap_class("props_flamethrower"));
}

}  // namespace gentity::et
