// The missiles of the panzerfaust, the mortar and the rifle grenade.
#include "et/team.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/missile.hpp"
#include "game/lookup.hpp"
#include "game/tuning.hpp"

namespace gentity::et {
namespace {

constexpr float rocket_speed = 2500;
constexpr float rocket_recoil = 64;
constexpr Time rocket_life = 20s;

constexpr float mortar_elevation = 60;
constexpr float mortar_level_speed = 3300;
constexpr float mortar_upward_speed = 1650;

constexpr float rifle_grenade_speed = 2000;
constexpr Time rifle_grenade_arming = 750ms;
constexpr Time rifle_grenade_fuse = 4000ms;

void arm_rifle_grenade(Level& level, Entity self) {
  if (level.net(self).pos.is_stationary()) return explode(level, self);
  level.get<Missile>(self).bounce = Bounce::none;
  level.think(self, explode, rifle_grenade_fuse - rifle_grenade_arming);
}

}  // namespace

void declare_launchers(Registry& registry) {
  const auto add = [&](std::string name, std::string help, Think think) {
    registry.add({.name = std::move(name),
                  .help = std::move(help),
                  .shape = Shape::runtime,
                  .parts = {part<Allegiance>},
                  .think = think});
  };
  add("rocket", "A panzerfaust's rocket.", nullptr);
  add("mortar_grenade", "A mortar shell.", nullptr);
  add("gpg40_grenade", "An Axis rifle grenade.", arm_rifle_grenade);
  add("m7_grenade", "An Allied rifle grenade.", arm_rifle_grenade);
}

void launch_rocket(Level& level, Entity player) {
  const Vec3 forward = facing_of(level, player);
  player_state_of(level, player).velocity -= forward * rocket_recoil;
  const Entity rocket =
      send_off(level, player,
               {.classname = "rocket",
                .weapon = Weapon::panzerfaust,
                .missile = {.damage = 400, .splash_damage = 400, .splash_radius = 300, .means = Means::panzerfaust},
                .flight = {.type = TrajectoryType::linear,
                           .base = muzzle_of(level, player, Weapon::panzerfaust),
                           .delta = forward * tuned(level, Weapon::panzerfaust, Figure::speed, rocket_speed)}});
  if (rocket) level.think(rocket, explode, rocket_life);
}

void launch_mortar_shell(Level& level, Entity player) {
  const Vec3 aim = axes_of(player_state_of(level, player).view_angles - Vec3{mortar_elevation, 0, 0}).forward;
  const Entity shell = send_off(
      level, player,
      {.classname = "mortar_grenade",
       .weapon = Weapon::set_mortar,
       .missile = {.damage = 400, .splash_damage = 400, .splash_radius = 400, .means = Means::mortar},
       .flight = {.type = TrajectoryType::gravity,
                  .base = muzzle_of(level, player, Weapon::set_mortar),
                  .delta = {aim.x * mortar_level_speed, aim.y * mortar_level_speed, aim.z * mortar_upward_speed}}});
  if (shell) level.add<Lobbed>(shell);
}

void launch_rifle_grenade(Level& level, Entity player, Weapon weapon) {
  const float speed = tuned(level, weapon, Figure::speed, rifle_grenade_speed);
  const Entity grenade = send_off(
      level, player,
      {.classname = weapon == Weapon::axis_rifle_grenade ? "gpg40_grenade" : "m7_grenade",
       .weapon = weapon,
       .missile = {.bounce = Bounce::soft, .splash_damage = 250, .splash_radius = 250, .means = Means::rifle_grenade},
       .flight = {.type = TrajectoryType::gravity,
                  .base = muzzle_of(level, player, weapon),
                  .delta = facing_of(level, player) * speed}});
  if (!grenade) return;
  level.add<Lobbed>(grenade);
  level.think(grenade, rifle_grenade_arming);
}

}  // namespace gentity::et
