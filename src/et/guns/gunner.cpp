// The player's side of a mounted gun: taking it, aiming, firing, overheating and leaving.
#include <utility>

#include "et/entity_state.hpp"
#include "et/guns/gun.hpp"
#include "et/objectives/notice.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/script/script_mover.hpp"
#include "et/weapons/bullet.hpp"
#include "et/weapons/throw.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

struct Ballistics {
  int cycle;  ///< Milliseconds.
  int heat;   ///< Per shot.
  int damage;
  float spread;
};

constexpr Ballistics machine_gun{.cycle = 66, .heat = 66, .damage = 20, .spread = 100};
constexpr Ballistics flak{.cycle = 100, .heat = 0, .damage = 25, .spread = 10};

constexpr int cooling_per_second = 300;  // while manned
constexpr int cooling_per_idle_step = 30;
constexpr float turn_degrees_per_second = 300;
constexpr float vehicle_barrel_length = 58;

/// From -180 to 180.
float turn_between(float from, float to) { return std::remainder(to - from, 360.0F); }

void hold_within_arcs(Level& level, Entity player, Gunner& gunner, const Gun& gun, Time span) {
  const Vec3 wanted = player_state_of(level, player).view_angles;
  Vec3 view = wanted;
  const auto limit = [](float& angle, float middle, float least, float most) {
    const float turn = turn_between(middle, angle);
    if (turn < least || turn > most) angle = middle + std::clamp(turn, least, most);
  };
  if (gun.kind != GunKind::vehicle) {
    const float fastest = turn_degrees_per_second * to_seconds(span);
    limit(view.y, gunner.yaw, -fastest, fastest);
  }
  if (gun.arcs.sideways) limit(view.y, gun.rest_angles.y, -*gun.arcs.sideways, *gun.arcs.sideways);
  limit(view.x, gun.rest_angles.x, -gun.arcs.up, gun.arcs.down);
  if (view != wanted) set_view(level, player, view);
  gunner.yaw = view.y;
}

void shoot(Level& level, Entity player, Entity self, const Ballistics& ballistics) {
  const auto& gun = level.get<Gun>(self);
  const Vec3 view = player_state_of(level, player).view_angles;
  const Vec3 from = gun.kind == GunKind::vehicle ? eye_of(level, player) + axes_of(view).forward * vehicle_barrel_length
                                                 : level.shared(self).origin + Vec3{0, 0, gun.muzzle_lift};
  end_disguise(level, player);
  fire_bullet(level, {.shooter = player,
                      .gun = self,
                      .from = truncated(from),
                      .angles = view,
                      .spread = ballistics.spread,
                      .damage = ballistics.damage,
                      .means = Means::mounted_gun});
}

Entity gun_of(const Level& level, Entity player) {
  const auto* gunner = level.find<Gunner>(player);
  return gunner != nullptr ? gunner->gun : Entity{};
}

bool is_on_vehicle(const Level& level, Entity gun) {
  const auto* found = level.find<Gun>(gun);
  return found != nullptr && found->kind == GunKind::vehicle;
}

}  // namespace

void Arcs::declare(Fields& fields) {
  fields.state("sideways", sideways);
  fields.state("up", up);
  fields.state("down", down);
}

void Gun::cool(int steps, Time step_length) {
  heat = std::max(heat - steps * cooling_per_idle_step, 0);
  backup_weapon_time = std::max(backup_weapon_time - steps * static_cast<int>(step_length.count()), 0);
}

void Gun::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("arcs", arcs);
  fields.state("rest_angles", rest_angles);
  fields.state("muzzle_lift", muzzle_lift);
  fields.state("gunner", gunner);
  fields.state("heat", heat);
  fields.state("backup_weapon_time", backup_weapon_time);
  fields.state("left_at", left_at);
}

void Gunner::declare(Fields& fields) {
  fields.state("gun", gun);
  fields.state("seated", seated);
  fields.state("heat", heat);
  fields.state("backup_weapon_time", backup_weapon_time);
  fields.state("yaw", yaw);
  fields.state("mounted_from", mounted_from);
}

void declare_guns(Registry& registry) {
  registry.add(part<Gun>);
  registry.add(part<Gunner>);
  declare_standing_guns(registry);
}

void take_over(Level& level, Entity gun, Entity player) {
  auto& taken = level.get<Gun>(gun);
  PlayerState& state = player_state_of(level, player);
  taken.gunner = player;
  level.add<Gunner>(player) = {.gun = gun,
                               .heat = taken.heat,
                               .backup_weapon_time = std::exchange(state.weapon_time, taken.backup_weapon_time),
                               .yaw = state.view_angles.y,
                               .mounted_from = state.origin};
  state.velocity = {};
  // So that neither the gunner nor their shots collide with it.
  level.shared(gun).owner = player;
}

void hand_back(Level& level, Entity player) {
  auto& gunner = level.get<Gunner>(player);
  const Entity self = std::exchange(gunner.gun, {});
  gunner.seated = false;
  const int gun_timer = std::exchange(player_state_of(level, player).weapon_time, gunner.backup_weapon_time);
  auto* gun = level.find<Gun>(self);
  if (gun == nullptr) return;
  log_deed(level, "dismount", self, player);
  gun->gunner = {};
  gun->heat = gunner.heat;
  gun->backup_weapon_time = gun_timer;
  gun->left_at = level.now();
  level.shared(self).owner = {};
}

void move_gunner(Level& level, Entity player, Vec3 origin) {
  PlayerState& state = player_state_of(level, player);
  state.origin = level.shared(player).origin = origin;
  state.velocity = {};
  level.link(player);
}

bool fits_at(const Level& level, Entity player, Vec3 origin) {
  return !level.trace({origin, origin, level.shared(player).box, mask::player_solid, true}, player).start_solid;
}

bool try_mount(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || !is_in_play(level, entity) || !is_standing(level, player) || gun_of(level, player)) {
    return false;
  }
  const Nested deed(level.state());
  if (is_vehicle_with_gun(level, entity)) return mount_vehicle(level, entity, player);
  return level.find<Gun>(entity) != nullptr && !is_on_vehicle(level, entity) &&
         mount_standing_gun(level, entity, player);
}

void step_off_gun(Level& level, Entity player) {
  const Entity gun = gun_of(level, player);
  if (!is_on_vehicle(level, gun)) return dismount(level, player);
  const Nested deed(level.state());
  if (round_of(level).tanks_can_be_left) climb_down(level, gun, player);
}

void dismount(Level& level, Entity player) {
  const Entity gun = gun_of(level, player);
  if (!gun) return;
  const Nested deed(level.state());
  if (!level.alive(gun)) return hand_back(level, player);
  if (!is_on_vehicle(level, gun)) return leave_standing_gun(level, gun, player);
  if (!is_standing(level, player) || !climb_down(level, gun, player)) leave_vehicle(level, player);
}

void leave_vehicle(Level& level, Entity player) {
  if (!rides_vehicle(level, player)) return;
  const Entity vehicle = gun_of(level, player);
  const Nested deed(level.state());
  hand_back(level, player);
  raise_event(level, vehicle, ScriptEvent::mg42, "unmount");
}

void eject_gunner(Level& level, Entity entity) {
  if (const auto* gun = level.find<Gun>(entity)) dismount(level, gun->gunner);
}

bool is_mounted(const Level& level, Entity player) {
  const auto* gunner = level.find<Gunner>(player);
  return gunner != nullptr && gunner->seated;
}

bool rides_vehicle(const Level& level, Entity player) { return is_on_vehicle(level, gun_of(level, player)); }

void work_gun(Level& level, Entity player, bool fire_held, Time span) {
  if (!is_mounted(level, player)) return;
  auto& gunner = level.get<Gunner>(player);
  const auto* gun = level.find<Gun>(gunner.gun);
  if (gun == nullptr) return dismount(level, player);
  hold_within_arcs(level, player, gunner, *gun, span);

  const auto elapsed = static_cast<int>(span.count());
  PlayerState& state = player_state_of(level, player);
  gunner.heat = std::max((gunner.heat * 1000 - cooling_per_second * elapsed) / 1000, 0);
  if (state.weapon_time > 0) state.weapon_time -= elapsed;
  if (state.weapon_time > 0) return;
  if (!fire_held) {
    state.weapon_time = 0;
    return;
  }

  const Ballistics& ballistics = gun->kind == GunKind::anti_aircraft ? flak : machine_gun;
  const Nested deed(level.state());
  state.events.raise(Event::fire_weapon);
  state.weapon_time += ballistics.cycle;
  gunner.heat += ballistics.heat;
  log_deed(level, "shot", gunner.gun, player);
  if (gunner.heat >= Gun::overheated) {
    const Nested aside(level.state());
    level.log("overheat", gunner.gun);
    state.events.raise(Event::overheat);
    state.weapon_time = static_cast<int>(Gun::overheat_lock.count());
  }
  shoot(level, player, gunner.gun, ballistics);
}

}  // namespace gentity::et
