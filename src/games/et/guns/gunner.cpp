// The player's side of a mounted gun: taking it, aiming, firing, overheating and leaving.
#include <utility>

#include "games/et/guns/gun.hpp"
#include "gentity/et/firing.hpp"
#include "gentity/et/hands.hpp"
#include "gentity/et/script.hpp"
#include "gentity/logging.hpp"

namespace gentity::et {
namespace {

struct MountedGunFigures {
  static constexpr std::string_view figures_name = "mounted_guns";

  /// By `GunKind`.
  std::array<GunFigures, 3> kinds{{{}, {.refire_ms = 100, .damage = 25, .spread = 10, .heat = 0}, {}}};

  void declare(FigureList& list) {
    for (const GunKind kind : {GunKind::mg42, GunKind::anti_aircraft, GunKind::vehicle}) {
      GunFigures& gun = kinds.at(static_cast<std::size_t>(kind));
      const bool stands = kind != GunKind::vehicle;
      list.weapon(gun_names.at(static_cast<std::size_t>(kind)));
      list.add("refire", gun.refire_ms, "From one shot to the next, in ms.", positive_sent_figure);
      list.add("damage", gun.damage, "Damage of one bullet.");
      list.add("spread", gun.spread, "The most that a bullet strays at full range.");
      list.add("range", gun.range, "How far a bullet goes.");
      list.add("heat", gun.heat, "The heat that a shot adds.", sent_figure);
      list.add("heat_limit", gun.heat_limit, "The heat at which it overheats.", positive_sent_figure);
      list.add("overheat_time", gun.overheat_ms, "How long it cannot fire once it has overheated, in ms.", sent_figure);
      list.add("cooling", gun.cooling, "The heat that it loses in a second while it is manned.", sent_figure);
      list.add("idle_cooling", gun.idle_cooling,
               stands ? "The heat that it loses in 50 ms without a gunner."
                      : "The heat that it loses in 100 ms without a gunner.",
               sent_figure);
      if (stands) list.add("turn_speed", gun.turn_speed, "Degrees per second that it turns sideways.");
    }
  }
};

/// The most heat that a gun keeps, which only tuned figures can reach.
constexpr int most_heat = 1'000'000;
constexpr float vehicle_barrel_length = 58;

/// The shortest turn from one angle to another, from -180 to 180 degrees.
float turn_between(float from, float to) { return std::remainder(to - from, 360.0F); }

void hold_within_arcs(Level& level, Entity player, Gunner& gunner, const Gun& gun, Time span) {
  const Vec3 wanted = level.player_state(player)->view_angles;
  Vec3 view = wanted;
  const auto limit = [](float& angle, float middle, float least, float most) {
    const float turn = turn_between(middle, angle);
    if (turn < least || turn > most) angle = middle + std::clamp(turn, least, most);
  };
  if (gun.kind != GunKind::vehicle) {
    const float fastest = gun_figures(level, gun.kind).turn_speed * to_seconds(span);
    limit(view.y, gunner.yaw, -fastest, fastest);
  }
  if (gun.arcs.sideways) limit(view.y, gun.rest_angles.y, -*gun.arcs.sideways, *gun.arcs.sideways);
  limit(view.x, gun.rest_angles.x, -gun.arcs.up, gun.arcs.down);
  if (view != wanted) set_view(level, player, view);
  gunner.yaw = view.y;
}

void shoot(Level& level, Entity player, Entity self, const GunFigures& tuned) {
  const auto& gun = level.get<Gun>(self);
  const Vec3 view = level.player_state(player)->view_angles;
  const Vec3 from = gun.kind == GunKind::vehicle
                        ? eye_position(level, player) + axes_of(view).forward * vehicle_barrel_length
                        : level.shared(self).origin + Vec3{0, 0, gun.muzzle_lift};
  end_disguise(level, player);
  fire_bullet(level, {.shooter = player,
                      .gun = self,
                      .from = truncated(from),
                      .angles = view,
                      .spread = tuned.spread,
                      .range = tuned.range,
                      .damage = tuned.damage,
                      .means = Means::mounted_gun});
}

bool is_on_vehicle(const Level& level, Entity gun) {
  const auto* found = level.find<Gun>(gun);
  return found != nullptr && found->kind == GunKind::vehicle;
}

}  // namespace

const GunFigures& gun_figures(const Level& level, GunKind kind) {
  const auto& kinds = figures<MountedGunFigures>(level).kinds;
  // A damaged save can hold any kind.
  return kinds.at(std::min(static_cast<std::size_t>(kind), kinds.size() - 1));
}

void GunArcs::declare(Fields& fields) {
  fields.state("sideways", sideways);
  fields.state("up", up);
  fields.state("down", down);
}

void Gun::cool(const Level& level, int steps, Time step_length) {
  heat = std::max(heat - steps * gun_figures(level, kind).idle_cooling, 0);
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
  declare_figures<MountedGunFigures>(registry);
  registry.add(part<Gun>);
  registry.add(part<Gunner>);
  declare_standing_guns(registry);
}

void take_over(Level& level, Entity gun, Entity player) {
  auto& taken = level.get<Gun>(gun);
  PlayerState& state = *level.player_state(player);
  taken.gunner = player;
  level.add<Gunner>(player) = {.gun = gun,
                               .heat = taken.heat,
                               .backup_weapon_time = std::exchange(state.weapon_time, taken.backup_weapon_time),
                               .yaw = state.view_angles.y,
                               .mounted_from = state.origin};
  state.velocity = {};
  lower_binoculars(level, player);
  // The gunner owns the gun, so that neither they nor their shots collide with it.
  level.shared(gun).owner = player;
}

void hand_back(Level& level, Entity player) {
  auto& gunner = level.get<Gunner>(player);
  const Entity self = std::exchange(gunner.gun, {});
  gunner.seated = false;
  const int gun_timer = std::exchange(level.player_state(player)->weapon_time, gunner.backup_weapon_time);
  auto* gun = level.find<Gun>(self);
  if (gun == nullptr) return;
  log_done_by(level, "dismount", self, player);
  gun->gunner = {};
  gun->heat = gunner.heat;
  gun->backup_weapon_time = gun_timer;
  gun->left_at = level.now();
  level.shared(self).owner = {};
}

bool fits_at(const Level& level, Entity player, Vec3 origin) {
  return !level.trace({origin, origin, level.shared(player).box, mask::player_solid, true}, player).start_solid;
}

Entity mounted_gun(const Level& level, Entity player) {
  const auto* gunner = level.find<Gunner>(player);
  return gunner != nullptr ? gunner->gun : Entity{};
}

bool try_mount(Level& level, Entity entity, Entity player) {
  if (level.map().game() != GameKind::et) throw CallError("only W:ET has guns to mount");
  if (!level.alive(entity) || !is_in_play(level, entity) || !is_standing(level, player) || mounted_gun(level, player)) {
    return false;
  }
  const CallScope deed(level);
  const bool stands = level.find<Gun>(entity) != nullptr && !is_on_vehicle(level, entity);
  return stands ? mount_standing_gun(level, entity, player) : mount_vehicle(level, entity, player);
}

void step_off_gun(Level& level, Entity player) {
  const Entity gun = mounted_gun(level, player);
  if (!is_on_vehicle(level, gun)) return dismount(level, player);
  const CallScope deed(level);
  step_off_vehicle(level, gun, player);
}

void dismount(Level& level, Entity player) {
  const Entity gun = mounted_gun(level, player);
  if (!gun) return;
  const CallScope deed(level);
  if (!level.alive(gun)) return hand_back(level, player);
  if (!is_on_vehicle(level, gun)) return leave_standing_gun(level, gun, player);
  if (!is_standing(level, player) || !climb_down(level, gun, player)) leave_vehicle(level, player);
}

void leave_vehicle(Level& level, Entity player) {
  if (!rides_vehicle(level, player)) return;
  const Entity vehicle = mounted_gun(level, player);
  const CallScope deed(level);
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

bool rides_vehicle(const Level& level, Entity player) { return is_on_vehicle(level, mounted_gun(level, player)); }

void work_gun(Level& level, Entity player, bool fire_held, Time span) {
  if (!is_mounted(level, player)) return;
  auto& gunner = level.get<Gunner>(player);
  const auto* gun = level.find<Gun>(gunner.gun);
  if (gun == nullptr) return dismount(level, player);
  hold_within_arcs(level, player, gunner, *gun, span);

  const GunFigures& tuned = gun_figures(level, gun->kind);
  const auto elapsed = static_cast<int>(span.count());
  PlayerState& state = *level.player_state(player);
  gunner.heat = std::max((gunner.heat * 1000 - tuned.cooling * elapsed) / 1000, 0);
  if (state.weapon_time > 0) state.weapon_time -= elapsed;
  if (state.weapon_time > 0) return;
  if (!fire_held) {
    state.weapon_time = 0;
    return;
  }

  const CallScope deed(level);
  state.weapon_time += tuned.refire_ms;
  // A handler may also take the gunner off the gun, or remove it.
  if (!raise(level, hook::MountedFire{player, gunner.gun}) || !level.alive(gunner.gun)) return;
  state.events.raise(Event::fire_weapon);
  gunner.heat = std::min(gunner.heat + tuned.heat, most_heat);
  log_done_by(level, "shot", gunner.gun, player);
  if (gunner.heat >= tuned.heat_limit) {
    const CallScope aside(level);
    level.log("overheat", gunner.gun);
    state.events.raise(Event::overheat);
    state.weapon_time = tuned.overheat_ms;
  }
  shoot(level, player, gunner.gun, tuned);
}

}  // namespace gentity::et
