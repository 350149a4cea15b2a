// The missiles of the panzerfaust, the mortar and the rifle grenade, and the smoke bomb.
#include "et/team.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"
#include "game/missile.hpp"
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

constexpr Time smoke_tick = 100ms;
constexpr Time smoke_grows_for = 1000ms;
constexpr Time smoke_stops_at = 16s;
constexpr Time smoke_clears_at = 18s;
constexpr int first_smoke_radius = 16;
constexpr int full_smoke_radius = 640;
constexpr int smoke_stopped = -1;

struct Smoke {
  static constexpr std::string_view part_name = "smoke";

  Time starts{};

  void declare(Fields& fields) { fields.state("starts", starts); }
};

struct Shot {
  std::string_view classname;
  Weapon weapon;
  Missile missile;
  Trajectory flight;
};

/// Null at the entity cap.
Entity send_off(Level& level, Entity player, Shot shot) {
  const Entity self = level.spawn(shot.classname, shot.flight.base);
  if (!level.alive(self)) return {};
  tune_payload(level, static_cast<int>(shot.weapon), shot.missile);
  shot.missile.parent = player;
  shot.missile.clip_mask = missile_mask;
  shot.missile.splash_means = shot.missile.means;
  shot.flight.time = level.now() - missile_prestep;
  shot.flight.delta = truncated(shot.flight.delta);
  launch(level, self, shot.missile, shot.flight);
  level.add<Allegiance>(self).team = team_of(level, player);
  level.net(self).weapon = static_cast<std::uint8_t>(shot.weapon);
  level.shared(self).server_flags |= server_flag::broadcast;
  return self;
}

void arm_rifle_grenade(Level& level, Entity self) {
  if (level.find_net(self)->pos.is_stationary()) return explode(level, self);
  level.get<Missile>(self).bounce = Bounce::none;
  level.think(self, explode, rifle_grenade_fuse - rifle_grenade_arming);
}

/// Clients draw the cloud from the radius in `NetState::frame`. It hides nothing from the server.
void billow(Level& level, Entity self) {
  const Time age = level.now() - level.get<Smoke>(self).starts;
  if (age >= smoke_clears_at) return level.free(self);
  const auto growth = (full_smoke_radius - first_smoke_radius) * std::min(age, smoke_grows_for) / smoke_grows_for;
  level.net(self).frame = age < smoke_stops_at ? first_smoke_radius + static_cast<int>(growth) : smoke_stopped;
  level.think(self, smoke_tick);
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
  registry.add(part<Smoke>);
  add("rocket", "A panzerfaust's rocket.", nullptr);
  add("mortar_grenade", "A mortar shell.", nullptr);
  add("gpg40_grenade", "An Axis rifle grenade.", arm_rifle_grenade);
  add("m7_grenade", "An Allied rifle grenade.", arm_rifle_grenade);
  add("smoke_bomb", "A covert ops' smoke screen.", billow);
}

void launch_rocket(Level& level, Entity player) {
  PlayerState& state = *level.player_state(player);
  const Vec3 forward = axes_of(state.view_angles).forward;
  state.velocity -= forward * rocket_recoil;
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
  const Vec3 aim = axes_of(level.player_state(player)->view_angles - Vec3{mortar_elevation, 0, 0}).forward;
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
                  .delta = axes_of(level.player_state(player)->view_angles).forward * speed}});
  if (!grenade) return;
  level.add<Lobbed>(grenade);
  level.think(grenade, rifle_grenade_arming);
}

void throw_smoke_bomb(Level& level, Entity player, Vec3 from, Vec3 velocity, Time fuse) {
  const Entity bomb = send_off(level, player,
                               {.classname = "smoke_bomb",
                                .weapon = Weapon::smoke_bomb,
                                .missile = {.bounce = Bounce::soft},
                                .flight = {.type = TrajectoryType::gravity, .base = from, .delta = velocity}});
  if (!bomb) return;
  level.add<Smoke>(bomb).starts = level.now() + fuse;
  level.think(bomb, fuse);
}

}  // namespace gentity::et
