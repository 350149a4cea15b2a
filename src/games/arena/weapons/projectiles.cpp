#include "games/arena/weapons/projectiles.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/missile.hpp"
#include "games/arena/accuracy.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/figures.hpp"

namespace gentity::arena {
namespace {

constexpr MissileType grenade{.classname = "grenade",
                              .weapon = weapon::grenade,
                              .speed = 700,
                              .path = TrajectoryType::gravity,
                              .fuse = 2500ms,
                              .payload = {.bounce = Bounce::half,
                                          .damage = 100,
                                          .splash_damage = 100,
                                          .splash_radius = 150,
                                          .means = Means::grenade,
                                          .splash_means = Means::grenade_splash}};

constexpr MissileType rocket{.classname = "rocket",
                             .weapon = weapon::rocket,
                             .speed = 900,
                             .fuse = 15s,
                             .payload = {.damage = 100,
                                         .splash_damage = 100,
                                         .splash_radius = 120,
                                         .means = Means::rocket,
                                         .splash_means = Means::rocket_splash}};

constexpr MissileType plasma{.classname = "plasma",
                             .weapon = weapon::plasma,
                             .speed = 2000,
                             .fuse = 10s,
                             .payload = {.damage = 20,
                                         .splash_damage = 15,
                                         .splash_radius = 20,
                                         .means = Means::plasma,
                                         .splash_means = Means::plasma_splash}};

constexpr MissileType bfg{.classname = "bfg",
                          .weapon = weapon::bfg,
                          .speed = 2000,
                          .fuse = 10s,
                          .payload = {.damage = 100,
                                      .splash_damage = 100,
                                      .splash_radius = 120,
                                      .means = Means::bfg,
                                      .splash_means = Means::bfg_splash}};

constexpr MissileType hook{
    .classname = "hook", .weapon = weapon::hook, .speed = 800, .fuse = 10s, .payload = {.means = Means::grapple}};

/// The speed is the slowest nail's.
constexpr MissileType nail{.classname = "nail",
                           .weapon = weapon::nailgun,
                           .speed = 555,
                           .fuse = 10s,
                           .payload = {.damage = 20, .means = Means::nail}};

constexpr MissileType mine{.classname = "prox mine",
                           .weapon = weapon::prox,
                           .speed = 700,
                           .path = TrajectoryType::gravity,
                           .fuse = 3s,
                           .payload = {.can_return = true,
                                       .splash_damage = 100,
                                       .splash_radius = 150,
                                       .means = Means::proximity_mine,
                                       .splash_means = Means::proximity_mine}};

struct ProjectileFigures {
  static constexpr std::string_view figures_name = "arena_projectiles";

  std::array<MissileType, 7> types{grenade, rocket, plasma, bfg, hook, nail, mine};
  int nails = 15;
  float nail_spread = 500;
  float nail_speed_range = 1800;

  void declare(FigureList& list) {
    for (MissileType& type : types) {
      list.weapon(weapon_name(type.weapon));
      list.add("speed", type.speed, "Units per second.");
      list.add("fuse", type.fuse, "The longest that it flies, in ms.");
      if (type.path == TrajectoryType::gravity) list.add("lob", type.lob, "What is added to its aim, upward.", {0, 10});
      if (type.weapon == weapon::hook) continue;
      if (type.weapon != weapon::prox) list.add("damage", type.payload.damage, "Damage to what it hits directly.");
      SplashFigures::declare(list, type.payload.splash_damage, type.payload.splash_radius);
    }
    list.weapon(weapon_name(weapon::nailgun));
    list.add("nails", nails, "Nails in each shot.", {1, 200});
    list.add("spread", nail_spread, "The most that a nail strays at 8192 units.");
    list.add("extra_speed", nail_speed_range, "The most that chance adds to a nail's speed.");
  }
};

const MissileType& type_named_in_input(const Level& level, std::string_view name) {
  for (const MissileType* type : {&grenade, &rocket, &plasma}) {
    if (type->classname.text == name) return missile_type(level, type->weapon);
  }
  throw InputError(
      fmt::format("cannot fire {}: the missiles are grenade, rocket and plasma (hand_grenade and smoke_canister "
                  "need --game et)",
                  in_quotes(name)));
}

}  // namespace

const MissileType& missile_type(const Level& level, int which_weapon) {
  for (const MissileType& type : figures<ProjectileFigures>(level).types) {
    if (type.weapon == which_weapon) return type;
  }
  throw std::logic_error(fmt::format("weapon {} fires no missile", which_weapon));
}

void declare_projectiles(Registry& registry) {
  declare_figures<ProjectileFigures>(registry);
  const auto declare = [&](const MissileType& type, std::string help) {
    registry.add(
        {.name = std::string(type.classname.text), .help = std::move(help), .shape = Shape::runtime, .think = explode});
  };
  declare(grenade, "Bounces, and goes off on anything that can be hurt or after 2.5 seconds.");
  declare(rocket, "Flies straight, and goes off on contact.");
  declare(plasma, "A fast ball with a small splash.");
  declare(bfg, "As fast as plasma, with the blast of a rocket.");
  declare(nail, "One of the fifteen that a nailgun fires at once.");
}

Trajectory flight_of(const Level& level, const MissileType& type, Vec3 from, Vec3 direction) {
  return {.type = type.path,
          .time = level.now() - missile_prestep,
          .base = from,
          .delta = truncated(normalized(direction) * type.speed)};
}

Entity launch_missile(Level& level, const MissileType& type, Entity owner, const Trajectory& flight, float power) {
  const Entity missile = level.spawn(type.classname, flight.base);
  if (!level.alive(missile)) return {};
  Missile payload = type.payload;
  payload.parent = owner;
  payload.damage = to_int(static_cast<float>(payload.damage) * power);
  payload.splash_damage = to_int(static_cast<float>(payload.splash_damage) * power);
  launch(level, missile, payload, flight);
  NetState& net = level.net(missile);
  net.weapon = type.weapon;
  net.other = owner;
  level.think(missile, type.fuse);
  return missile;
}

Entity fire_missile(Level& level, const Shot& shot, int which_weapon) {
  const MissileType& type = missile_type(level, which_weapon);
  const Vec3 aim =
      type.path == TrajectoryType::gravity ? normalized(shot.aim.forward + Vec3{0, 0, type.lob}) : shot.aim.forward;
  return launch_missile(level, type, shot.shooter, flight_of(level, type, shot.muzzle, aim), shot.power);
}

void fire_nails(Level& level, const Shot& shot) {
  const auto& tuned = figures<ProjectileFigures>(level);
  const MissileType& type = missile_type(level, weapon::nailgun);
  count_further_nails(level, shot.shooter, tuned.nails - 1);
  for (int fired = 0; fired < tuned.nails; ++fired) {
    const Vec3 direction = normalized(spread_end_point(shot, tuned.nail_spread, level.random()) - shot.muzzle);
    const float speed = type.speed + level.random().unit() * tuned.nail_speed_range;
    const Trajectory flight{
        .type = type.path, .time = level.now(), .base = shot.muzzle, .delta = truncated(direction * speed)};
    launch_missile(level, type, shot.shooter, flight, shot.power);
  }
}

void fire_from_input(Level& level, Entity player, const input::Fire& shot) {
  const MissileType& type = type_named_in_input(level, shot.missile);
  Trajectory flight = flight_of(level, type, shot.from, shot.direction);
  if (shot.velocity) flight.delta = *shot.velocity;
  const Entity missile = launch_missile(level, type, player, flight);
  if (missile && shot.fuse) level.think(missile, *shot.fuse);
}

}  // namespace gentity::arena
