// The missiles of the panzerfaust, the mortar and the rifle grenade.
#include "engine/level/client.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

struct LauncherFigures {
  static constexpr std::string_view figures_name = "et_launchers";

  struct Warhead {
    int damage;
    SplashFigures splash;

    [[nodiscard]] Missile missile(Means means) const {
      return {.damage = damage, .splash_damage = splash.damage, .splash_radius = splash.radius, .means = means};
    }
    void declare(FigureList& list) {
      list.add("damage", damage, "Damage to what it hits directly.");
      splash.declare(list);
    }
  };

  struct RifleGrenade {
    float speed = 2000;
    Time arming_delay = 750ms;
    Time fuse = 4000ms;
    SplashFigures splash{250, 250};
  };

  Warhead rocket{400, {400, 300}};
  float rocket_speed = 2500;
  float rocket_recoil = 64;
  Time rocket_fuse = 20s;
  Warhead shell{400, {400, 400}};
  float mortar_elevation = 60;
  float mortar_level_speed = 3300;
  float mortar_upward_speed = 1650;
  RifleGrenade axis_grenade;
  RifleGrenade allied_grenade;

  [[nodiscard]] const RifleGrenade& rifle_grenade(Weapon weapon) const {
    return weapon == Weapon::axis_rifle_grenade ? axis_grenade : allied_grenade;
  }

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::panzerfaust));
    rocket.declare(list);
    list.add("speed", rocket_speed, "Units per second.");
    list.add("recoil", rocket_recoil, "The speed at which a shot pushes the shooter back.");
    list.add("fuse", rocket_fuse, "The longest that it flies, in ms.");
    for (const std::string_view name : mortar_names) {
      list.weapon(name);
      shell.declare(list);
      list.add("elevation", mortar_elevation, "Degrees above the view at which a shell leaves.", {0, 90});
      list.add("speed", mortar_level_speed, "Units per second, for the level part of its direction.");
      list.add("upward_speed", mortar_upward_speed, "The same for the upward part.");
    }
    for (RifleGrenade* grenade : {&axis_grenade, &allied_grenade}) {
      list.weapon(name_of(grenade == &axis_grenade ? Weapon::axis_rifle_grenade : Weapon::allied_rifle_grenade));
      grenade->splash.declare(list);
      list.add("speed", grenade->speed, "Units per second.");
      list.add("arming_delay", grenade->arming_delay, "It bounces for this long, in ms, and then explodes on contact.");
      list.add("fuse", grenade->fuse, "The longest that it flies, in ms.");
    }
  }
};

void arm_rifle_grenade(Level& level, Entity self) {
  const auto& tuned = figures<LauncherFigures>(level).rifle_grenade(static_cast<Weapon>(level.net(self).weapon));
  if (level.net(self).pos.is_stationary() || tuned.fuse <= tuned.arming_delay) return explode(level, self);
  level.get<Missile>(self).bounce = Bounce::none;
  level.think(self, explode, tuned.fuse - tuned.arming_delay);
}

}  // namespace

void declare_launchers(Registry& registry) {
  declare_figures<LauncherFigures>(registry);
  const auto add = [&](std::string name, std::string help, Think think) {
    registry.add({.name = std::move(name),
                  .help = std::move(help),
                  .shape = Shape::runtime,
                  .parts = {part<TeamOwner>},
                  .think = think});
  };
  add("rocket", "A panzerfaust's rocket.", nullptr);
  add("mortar_grenade", "A mortar shell.", nullptr);
  add("gpg40_grenade", "An Axis rifle grenade.", arm_rifle_grenade);
  add("m7_grenade", "An Allied rifle grenade.", arm_rifle_grenade);
}

void launch_rocket(Level& level, Entity player) {
  const auto& tuned = figures<LauncherFigures>(level);
  const Vec3 forward = facing_of(level, player);
  player_state_of(level, player).velocity -= forward * tuned.rocket_recoil;
  const Entity rocket = launch_missile(level, player,
                                       {.classname = "rocket",
                                        .weapon = Weapon::panzerfaust,
                                        .missile = tuned.rocket.missile(Means::panzerfaust),
                                        .flight = {.type = TrajectoryType::linear,
                                                   .base = muzzle_of(level, player, Weapon::panzerfaust),
                                                   .delta = forward * tuned.rocket_speed}});
  if (rocket) level.think(rocket, explode, tuned.rocket_fuse);
}

void launch_mortar_shell(Level& level, Entity player) {
  const auto& tuned = figures<LauncherFigures>(level);
  const Vec3 aim = axes_of(player_state_of(level, player).view_angles - Vec3{tuned.mortar_elevation, 0, 0}).forward;
  launch_missile(level, player,
                 {.classname = "mortar_grenade",
                  .weapon = Weapon::set_mortar,
                  .missile = tuned.shell.missile(Means::mortar),
                  .flight = {.type = TrajectoryType::gravity,
                             .base = muzzle_of(level, player, Weapon::set_mortar),
                             .delta = {aim.x * tuned.mortar_level_speed, aim.y * tuned.mortar_level_speed,
                                       aim.z * tuned.mortar_upward_speed}},
                  .lobbed = true});
}

void launch_rifle_grenade(Level& level, Entity player, Weapon weapon) {
  const auto& tuned = figures<LauncherFigures>(level).rifle_grenade(weapon);
  const Entity grenade =
      launch_missile(level, player,
                     {.classname = weapon == Weapon::axis_rifle_grenade ? "gpg40_grenade" : "m7_grenade",
                      .weapon = weapon,
                      .missile = {.bounce = Bounce::soft,
                                  .splash_damage = tuned.splash.damage,
                                  .splash_radius = tuned.splash.radius,
                                  .means = Means::rifle_grenade},
                      .flight = {.type = TrajectoryType::gravity,
                                 .base = muzzle_of(level, player, weapon),
                                 .delta = facing_of(level, player) * tuned.speed},
                      .lobbed = true});
  if (grenade) level.think(grenade, std::min(tuned.arming_delay, tuned.fuse));
}

}  // namespace gentity::et
