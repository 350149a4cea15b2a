// Rockets, mortar shells and rifle grenades.
#include "engine/level/client.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<int> usual_shell_damage{.v2_60 = 400, .legacy = 250};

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

  struct Rocket {
    Warhead warhead{400, {400, 300}};
    float speed = 2500;
    float recoil = 64;
    Time fuse = 20s;
  };

  struct Mortar {
    Warhead warhead{0, {400, 400}};
    float elevation = 60;
    float level_speed = 3300;
    float upward_speed = 1650;
  };

  Rocket panzerfaust;
  Rocket bazooka;
  Mortar mortar;
  Mortar axis_mortar;
  RifleGrenade axis_grenade;
  RifleGrenade allied_grenade;

  explicit LauncherFigures(Edition edition) {
    mortar.warhead.damage = axis_mortar.warhead.damage = usual_shell_damage(edition);
  }

  [[nodiscard]] const RifleGrenade& rifle_grenade(Weapon weapon) const {
    return weapon == Weapon::axis_rifle_grenade ? axis_grenade : allied_grenade;
  }

  void declare(FigureList& list) {
    for (Rocket* rocket : {&panzerfaust, &bazooka}) {
      list.weapon(name_of(rocket == &bazooka ? Weapon::bazooka : Weapon::panzerfaust));
      rocket->warhead.declare(list);
      list.add("speed", rocket->speed, "Units per second.");
      list.add("recoil", rocket->recoil, "The speed at which a shot pushes the shooter back.");
      list.add("fuse", rocket->fuse, "The longest that it flies, in ms.");
    }
    // A mortar fires only when it is set up, so both its forms have the same figures.
    for (const Weapon form : {Weapon::mortar, Weapon::set_mortar, Weapon::axis_mortar, Weapon::set_axis_mortar}) {
      Mortar& tube = magazine_of(form) == Weapon::axis_mortar ? axis_mortar : mortar;
      list.weapon(name_of(form));
      tube.warhead.declare(list);
      list.add("elevation", tube.elevation, "Degrees above the view at which a shell leaves.", {0, 90});
      list.add("speed", tube.level_speed, "Units per second, for the level part of its direction.");
      list.add("upward_speed", tube.upward_speed, "The same for the upward part.");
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

void declare_launchers(Registry& registry, Edition edition) {
  declare_figures(registry, LauncherFigures(edition));
  const auto add = [&](std::string name, std::string help, Think think) {
    registry.add({.name = std::move(name),
                  .help = std::move(help),
                  .shape = Shape::runtime,
                  .parts = {part<TeamOwner>},
                  .think = think});
  };
  add("rocket", "The rocket of a panzerfaust or a bazooka.", nullptr);
  add("mortar_grenade", "A mortar shell.", nullptr);
  add("gpg40_grenade", "An Axis rifle grenade.", arm_rifle_grenade);
  add("m7_grenade", "An Allied rifle grenade.", arm_rifle_grenade);
}

void launch_rocket(Level& level, Entity player, Weapon weapon) {
  const auto& launchers = figures<LauncherFigures>(level);
  const auto& tuned = weapon == Weapon::bazooka ? launchers.bazooka : launchers.panzerfaust;
  const Vec3 forward = facing_of(level, player);
  player_state_of(level, player).velocity -= forward * tuned.recoil;
  const Entity rocket = launch_missile(
      level, player,
      {.classname = "rocket",
       .weapon = weapon,
       .missile = tuned.warhead.missile(Means::panzerfaust),
       .flight = {
           .type = TrajectoryType::linear, .base = muzzle_of(level, player, weapon), .delta = forward * tuned.speed}});
  if (rocket) level.think(rocket, explode, tuned.fuse);
}

void launch_mortar_shell(Level& level, Entity player, Weapon weapon) {
  const auto& launchers = figures<LauncherFigures>(level);
  const auto& tuned = weapon == Weapon::set_axis_mortar ? launchers.axis_mortar : launchers.mortar;
  const Vec3 aim = axes_of(player_state_of(level, player).view_angles - Vec3{tuned.elevation, 0, 0}).forward;
  launch_missile(
      level, player,
      {.classname = "mortar_grenade",
       .weapon = weapon,
       .missile = tuned.warhead.missile(Means::mortar),
       .flight = {.type = TrajectoryType::gravity,
                  .base = muzzle_of(level, player, weapon),
                  .delta = {aim.x * tuned.level_speed, aim.y * tuned.level_speed, aim.z * tuned.upward_speed}},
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
