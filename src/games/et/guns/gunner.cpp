// The player's side of a mounted gun: taking it, its bullets, and leaving. The gunner's move aims it and times its
// shots.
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

  explicit MountedGunFigures(Edition edition) {
    constexpr int legacy_cooling = 330;
    if (edition != Edition::legacy) return;
    for (GunFigures& gun : kinds) gun.cooling = legacy_cooling;
  }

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
      list.add("turn_speed", gun.turn_speed, "Degrees per second that it turns sideways.");
    }
  }
};

constexpr float vehicle_barrel_length = 58;

void shoot(Level& level, Entity player, Entity self, float spread_share) {
  const auto& gun = level.get<Gun>(self);
  const GunFigures& tuned = gun_figures(level, gun.kind);
  const Vec3 view = level.player_state(player)->view_angles;
  if (gun.kind != GunKind::vehicle) show_standing_gun_firing(level, self);
  const Vec3 from = gun.kind == GunKind::vehicle
                        ? eye_position(level, player) + axes_of(view).forward * vehicle_barrel_length
                        : level.shared(self).origin + Vec3{0, 0, gun.muzzle_lift};
  end_disguise(level, player);
  fire_bullet(level, {.shooter = player,
                      .gun = self,
                      .from = truncated(from),
                      .angles = view,
                      .spread = tuned.spread * spread_share,
                      .range = tuned.range,
                      .damage = tuned.damage,
                      .means = Means::mounted_gun,
                      .seen_at = level.player_state(player)->command_time});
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
  fields.state("mounted_from", mounted_from);
}

void declare_guns(Registry& registry, Edition edition) {
  declare_figures(registry, MountedGunFigures(edition));
  registry.add(part<Gun>);
  registry.add(part<Gunner>);
  declare_standing_guns(registry, edition);
}

void take_over(Level& level, Entity gun, Entity player) {
  auto& taken = level.get<Gun>(gun);
  PlayerState& state = *level.player_state(player);
  taken.gunner = player;
  level.add<Gunner>(player) = {.gun = gun,
                               .heat = taken.heat,
                               .backup_weapon_time = std::exchange(state.weapon_time, taken.backup_weapon_time),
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

bool fire_manned_gun(Level& level, Entity player, float spread_share, bool overheats) {
  if (!is_mounted(level, player)) return false;
  auto& gunner = level.get<Gunner>(player);
  const CallScope deed(level);
  // A handler may also take the gunner off the gun, or remove it.
  const bool is_allowed = raise(level, hook::MountedFire{player, gunner.gun});
  const auto* gun = level.find<Gun>(gunner.gun);
  if (gun == nullptr) return false;
  if (!is_allowed) {
    gunner.heat = std::max(gunner.heat - gun_figures(level, gun->kind).heat, 0);
    return false;
  }
  log_done_by(level, "shot", gunner.gun, player);
  if (overheats) {
    const CallScope aside(level);
    level.log("overheat", gunner.gun);
  }
  shoot(level, player, gunner.gun, spread_share);
  return true;
}

}  // namespace gentity::et
