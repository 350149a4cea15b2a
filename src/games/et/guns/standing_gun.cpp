#include "games/et/guns/standing_gun.hpp"

#include <cmath>
#include <utility>

#include "games/et/guns/gun.hpp"
#include "gentity/entities.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/hands.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "gentity/et/tick.hpp"
#include "gentity/logging.hpp"

namespace gentity::et {
namespace {

constexpr Time assembly_delay = 100ms;
constexpr Time swing_back_time = 1s;
constexpr Vec3 gun_lift{0, 0, 24};
constexpr Bounds gun_box{{-24, -24, -8}, {24, 24, 48}};
constexpr Bounds aa_gun_box{{-48, -48, -24}, {48, 48, 56}};
constexpr Bounds tripod_box{{-8, -8, -8}, {8, 8, 48}};
constexpr float highest_grip = 40;  // above the gunner's origin
constexpr float gunner_distance = 36;
constexpr float out_of_reach = 128;
constexpr float narrowest_arc = 45;
constexpr int broken_frame = 2;

constexpr int usual_health = 350;
constexpr int repaired_at = 255;
constexpr int points_for_repair = 2;
constexpr float skill_for_repair = 3;
constexpr std::uint32_t overheated_flags = entity_flag::smoking | entity_flag::black_smoke;

constexpr std::uint32_t high_muzzle = 1;
constexpr std::uint32_t no_tripod = 2;
constexpr float high_muzzle_lift = 16;

struct RepairFigures {
  static constexpr std::string_view figures_name = "mg42_repair";

  /// As in ET: Legacy: each stroke earns its share of the points, the one that fills the bar finishes the job, and one
  /// without enough charge costs nothing.
  bool counts_each_stroke = false;
  int step = 3;
  Time charge = 150ms;
  Time skilled_charge = 99ms;
  int health = usual_health;

  void declare(FigureList& list) {
    list.weapon(gun_names.at(static_cast<std::size_t>(GunKind::mg42)));
    list.add("repair_step", step, "What a stroke of the pliers adds in repairing it, which takes 255.",
             {0, repaired_at});
    list.add("repair_charge", charge, "What a stroke takes from the charge bar, in ms of it.");
    list.add("skilled_repair_charge", skilled_charge, "The same from Engineering 3.");
    list.add("repaired_health", health, "Its health after a repair.", {.least = 1});
  }
};

struct GunKeys {
  static constexpr std::string_view part_name = "gun_keys";

  float sideways_arc = 57.5F;
  float vertical_arc = 45;
  int health = usual_health;

  void declare(Fields& fields) {
    fields.key("harc", sideways_arc, "Degrees that it turns to either side; at least 45.", Zero::is_default);
    fields.key("varc", vertical_arc, "Degrees that it turns up. It turns half as far down.", Zero::is_default);
    fields.key("health", health, "Of the gun and of the tripod, each.", Zero::is_default);
  }
};

struct Tripod {
  static constexpr std::string_view part_name = "tripod";

  Entity gun;

  void declare(Fields& fields) { fields.state("gun", gun); }
};

/// A tripod's gun; any other entity is returned as it is.
Entity whole_of(const Level& level, Entity entity) {
  const auto* tripod = level.find<Tripod>(entity);
  return tripod != nullptr ? tripod->gun : entity;
}

void keep_thinking(Level& level, Entity self) {
  if (level.next_think(self) == 0ms) level.think_at(self, next_tick(level));
}

void swing(Level& level, Entity self, Vec3 to, Time duration) {
  Trajectory& turning = level.net(self).apos;
  const Vec3 from = turning.angles(level.now());
  Vec3 rate;
  for (int axis = 0; axis < 3; ++axis)
    rate[axis] = std::remainder(to[axis] - from[axis], 360.0F) / to_seconds(duration);
  turning = {
      .type = TrajectoryType::linear_stop, .time = level.now(), .duration = duration, .base = from, .delta = rate};
}

/// The place behind the gun, as it points now, for a player at this height.
/// Under `legacy` a gunner takes the seat at once, and the tripod stays solid to them, as clients predict.
bool sits_in_tripod(const Level& level) { return level.map().edition() == Edition::legacy; }

Vec3 seat_behind(Level& level, Entity self, float height) {
  Vec3 seat = level.shared(self).origin - axes_of(level.net(self).apos.angles(level.now())).forward * gunner_distance;
  seat.z = height;
  return seat;
}

void seat_gunner(Level& level, Entity self, Gun& gun) {
  const Entity player = gun.gunner;
  const PlayerState& state = *level.player_state(player);
  const Vec3 pivot = level.shared(self).origin;
  if (!is_standing(level, player) || length(pivot - state.origin) >= out_of_reach) return dismount(level, player);

  seat_player(level, player, truncated(seat_behind(level, self, state.origin.z)));
  swing(level, self, state.view_angles, stock_tick);
  auto& gunner = level.get<Gunner>(player);
  gunner.seated = true;
  gun.heat = gunner.heat;
}

void show_overheating(Level& level, const Gun& gun, GunEmplacement& place) {
  if (place.hot_until) {
    if (level.now() > *place.hot_until) place.hot_until.reset();
  } else if (const GunFigures& tuned = gun_figures(level, gun.kind); gun.heat >= tuned.heat_limit) {
    const PlayerState* gunner = level.player_state(gun.gunner);
    place.hot_until = level.now() + Time(gunner != nullptr ? gunner->weapon_time : tuned.overheat_ms);
  }
}

void show_condition(Level& level, Entity self) {
  const auto& place = level.get<GunEmplacement>(self);
  NetState& net = level.net(self);
  net.flags &= ~overheated_flags;
  net.flags |= place.broken ? entity_flag::smoking : place.hot_until ? overheated_flags : 0;
  net.frame = place.broken ? broken_frame : 0;
  const Entity gunner = level.get<Gun>(self).gunner;
  net.other = level.alive(gunner) ? gunner : self;
}

/// The gun's think. It stops once the gun is unmanned and cold.
void gun_think(Level& level, Entity self) {
  auto& gun = level.get<Gun>(self);
  auto& place = level.get<GunEmplacement>(self);
  // As in the original, this loses what was left of an overheated gun's lock.
  if (const PlayerState* last = level.player_state(std::exchange(place.last_gunner, {})); last != nullptr) {
    gun.backup_weapon_time = last->weapon_time;
  }
  if (level.alive(gun.gunner)) seat_gunner(level, self, gun);
  show_overheating(level, gun, place);
  show_condition(level, self);
  const bool manned = level.alive(gun.gunner);
  if (!manned) gun.cool(level, 1, stock_tick);
  if (manned || gun.heat > 0 || gun.backup_weapon_time > 0 || place.hot_until) keep_thinking(level, self);
}

void break_gun(Level& level, Entity hit_part, const Hit& hit) {
  const Entity self = whole_of(level, hit_part);
  level.set(hit_part, Trait::damageable, false);
  auto* place = level.find<GunEmplacement>(self);
  if (place == nullptr || place->broken) return;
  log_done_by(level, "destroyed", self, hit.attacker);
  place->broken = true;
  place->broken_by = team_of(level, hit.attacker);
  place->repair_progress = 0;
  for (const Entity piece : {self, place->tripod}) {
    if (!level.has(piece, Trait::damageable) && piece != hit_part) continue;
    level.set_health(piece, 0);
    level.set(piece, Trait::damageable, false);
  }
  auto& gun = level.get<Gun>(self);
  eject_gunner(level, self);
  place->last_gunner = {};
  gun.heat = gun.backup_weapon_time = 0;
  show_condition(level, self);
  raise_deed(level, DeedKind::destroy, hit.attacker, self);
}

void mend(Level& level, Entity self, Entity engineer) {
  auto& place = level.get<GunEmplacement>(self);
  log_done_by(level, "repaired", self, engineer);
  place.broken = false;
  show_condition(level, self);
  level.set(self, Trait::damageable);
  // With a tripod, the gun itself stays at no health, as in the original.
  const bool has_tripod = level.alive(place.tripod) && (level.spawnflags(self) & no_tripod) == 0;
  const Entity restored = has_tripod ? place.tripod : self;
  level.set_health(restored, figures<RepairFigures>(level).health);
  level.set(restored, Trait::damageable);
  raise_deed(level, DeedKind::repair, engineer, self);
}

void link_gun_part(Level& level, Entity piece, const Bounds& box, Contents solidity, Vec3 angles,
                   std::string_view model) {
  SharedState& shared = level.shared(piece);
  shared.box = box;
  shared.contents = solidity;
  shared.angles = angles;
  NetState& net = level.net(piece);
  net.pos.base = net.origin = shared.origin;
  net.apos.base = net.angles = angles;
  net.model_index = level.model_index(model);
  level.link(piece);
}

void inherit_names(Level& level, Entity piece, Entity original) {
  level.set_targetname(piece, level.targetname(original));
  level.set_target(piece, level.target(original));
  if (const auto* track = level.find<TrackKeys>(original)) level.add<TrackKeys>(piece) = *track;
}

Entity make_tripod(Level& level, Entity original) {
  const SharedState& place = level.shared(original);
  const Entity tripod = level.spawn("misc_mg42base", place.origin - gun_lift);
  if (!level.alive(tripod)) return {};
  const bool stands = (level.spawnflags(original) & no_tripod) == 0;
  level.set_health(tripod, level.get<GunKeys>(original).health);
  level.set(tripod, Trait::damageable, stands);
  if (stands) inherit_names(level, tripod, original);
  link_gun_part(level, tripod, tripod_box, stands ? contents::solid : 0, place.angles,
                stands ? "models/mapobjects/weapons/mg42b.md3" : "");
  return tripod;
}

void make_gun(Level& level, Entity self, const Gun& gun) {
  level.add<Gun>(self) = gun;
  level.add<GunEmplacement>(self);
  // Clients predict the gunner's view from the arcs and the resting angles.
  constexpr float right_round = 180;
  NetState& net = level.net(self);
  net.type = gun.kind == GunKind::anti_aircraft ? EntityType::flak_gun : EntityType::fixed_gun;
  net.origin2 = {gun.arcs.sideways.value_or(right_round), gun.arcs.up, 0};
  net.angles2 = gun.rest_angles;
  show_condition(level, self);
  level.on_think(self, gun_think);
  level.cancel_think(self);
}

/// Replaces the map's entity with a new gun and tripod, which is why those have no script.
void assemble_mg42(Level& level, Entity original) {
  const Entity tripod = make_tripod(level, original);
  const Entity self = level.spawn("misc_mg42", level.shared(original).origin + gun_lift);
  if (level.alive(self)) {
    const auto& keys = level.get<GunKeys>(original);
    const float vertical = std::fabs(keys.vertical_arc);
    const Vec3 angles = level.shared(original).angles;
    set_spawnflags(level, self, level.spawnflags(original));
    make_gun(level, self,
             {.arcs = {std::max(keys.sideways_arc, narrowest_arc), vertical, vertical / 2},
              .rest_angles = angles,
              .muzzle_lift = (level.spawnflags(self) & high_muzzle) != 0 ? high_muzzle_lift : 0});
    level.get<GunEmplacement>(self).tripod = tripod;
    if (tripod) level.get<Tripod>(tripod).gun = self;
    inherit_names(level, self, original);
    level.set_health(self, keys.health);
    level.set(self, Trait::damageable);
    link_gun_part(level, self, gun_box, contents::trigger, angles, "models/multiplayer/mg42/mg42.md3");
  }
  level.free(original);
}

void assemble_aa_gun(Level& level, Entity self) {
  constexpr GunArcs skyward{.up = 45, .down = 0};
  const SharedState& shared = level.shared(self);
  level.set_origin(self, shared.origin + gun_lift);
  make_gun(level, self, {.kind = GunKind::anti_aircraft, .arcs = skyward, .rest_angles = shared.angles});
  link_gun_part(level, self, aa_gun_box, contents::solid, shared.angles, "models/mapobjects/weapons/flak_a.md3");
}

void assemble_flak(Level& level, Entity self) {
  link_gun_part(level, self, {}, 0, level.shared(self).angles, "models/mapobjects/weapons/flak_a.md3");
}

void await_assembly(Level& level, Entity self) { level.think(self, assembly_delay); }

void throw_off_gunner(Level& level, Entity self) { eject_gunner(level, self); }

}  // namespace

void GunEmplacement::declare(Fields& fields) {
  fields.state("tripod", tripod);
  fields.state("last_gunner", last_gunner);
  fields.state("hot_until", hot_until);
  fields.state("broken", broken);
  fields.state("broken_by", broken_by);
  fields.state("repair_progress", repair_progress);
}

void declare_standing_guns(Registry& registry, Edition edition) {
  declare_figures(registry, RepairFigures{.counts_each_stroke = edition == Edition::legacy});
  registry.add(part<GunEmplacement>);
  registry.add("gun_thinks", gun_think);
  registry.add({.name = "misc_mg42",
                .help = "A machine gun that players mount. It overheats, breaks, and can be repaired with pliers.",
                .parts = {part<GunKeys>},
                .spawnflags = {{high_muzzle, "high", "Shots start 16 units higher."},
                               {no_tripod, "notripod", "Has no tripod, so only blasts harm it."}},
                .spawn = await_assembly,
                .free = throw_off_gunner,
                .think = assemble_mg42,
                .die = break_gun});
  registry.add({.name = "misc_mg42base",
                .help = "The tripod of a `misc_mg42`.",
                .shape = Shape::runtime,
                .parts = {part<Tripod>},
                .die = break_gun});
  registry.add({.name = "misc_aagun",
                .help = "A gun that players mount. It turns right round, never overheats and cannot be destroyed.",
                .spawn = await_assembly,
                .free = throw_off_gunner,
                .think = assemble_aa_gun});
  registry.add({.name = "misc_flak",
                .help = "The model of a gun, which cannot be mounted.",
                .spawn = await_assembly,
                .think = assemble_flak});
}

bool can_mount_standing_gun(const Level& level, Entity entity, Entity player) {
  const auto* place = level.find<GunEmplacement>(entity);
  if (place == nullptr) return false;
  const auto& gun = level.get<Gun>(entity);
  const Vec3 to_gun = level.shared(entity).origin - level.player_state(player)->origin;
  const bool is_in_front = gun.arcs.sideways && dot(to_gun, axes_of(gun.rest_angles).forward) < 0;
  if (place->broken || level.alive(gun.gunner) || is_crouched(level, player) || is_prone(level, player)) return false;
  if (to_gun.z < 0 || to_gun.z >= highest_grip || is_in_front) return false;
  return !is_scoped(level, player) && !holds_lit_grenade(level, player);
}

bool mount_standing_gun(Level& level, Entity self, Entity player) {
  if (!can_mount_standing_gun(level, self, player)) return false;
  auto& place = level.get<GunEmplacement>(self);
  log_done_by(level, "mount", self, player);
  take_over(level, self, player);
  if (level.alive(place.tripod)) level.shared(place.tripod).owner = player;
  const Vec3 seat = seat_behind(level, self, level.player_state(player)->origin.z);
  if (level.get<Gun>(self).kind != GunKind::anti_aircraft &&
      !level.trace({seat, seat, level.shared(player).box, mask::dead_solid, true}, player).start_solid) {
    level.get<Gunner>(player).mounted_from = seat;
    if (sits_in_tripod(level)) seat_player(level, player, {std::trunc(seat.x), std::trunc(seat.y), std::floor(seat.z)});
  }
  end_disguise(level, player);
  place.last_gunner = {};
  // Shots pass what the gun owns, but the gunner does not.
  if (level.alive(place.tripod) && sits_in_tripod(level)) level.shared(place.tripod).owner = self;
  keep_thinking(level, self);
  level.fire_targets(self, player);
  raise_deed(level, DeedKind::mount, player, self);
  return true;
}

void show_standing_gun_firing(Level& level, Entity self) {
  constexpr int barrels = 4;
  NetState& net = level.net(self);
  if (net.type == EntityType::flak_gun) {
    net.model_index2 = (net.model_index2 + 1) % barrels;
  } else {
    net.flags |= entity_flag::on_fixed_gun;
  }
}

void leave_standing_gun(Level& level, Entity self, Entity player) {
  auto& place = level.get<GunEmplacement>(self);
  hand_back(level, player);
  place.last_gunner = player;
  if (level.alive(place.tripod)) level.shared(place.tripod).owner = {};
  swing(level, self, level.get<Gun>(self).rest_angles, swing_back_time);
  keep_thinking(level, self);
  const Vec3 seat = level.player_state(player)->origin;
  if (length(seat - level.shared(self).origin) < out_of_reach && !fits_at(level, player, truncated(seat))) {
    seat_player(level, player, level.get<Gunner>(player).mounted_from);
  }
}

bool is_broken_gun(const Level& level, Entity entity) {
  const auto* place = level.find<GunEmplacement>(whole_of(level, entity));
  return place != nullptr && place->broken;
}

int repair_progress_of(const Level& level, Entity entity) {
  const auto* place = level.find<GunEmplacement>(whole_of(level, entity));
  return place != nullptr ? std::min(place->repair_progress, repaired_at) : 0;
}

RepairStroke work_on_gun(Level& level, Entity entity, Entity engineer) {
  const Entity self = whole_of(level, entity);
  const auto& tuned = figures<RepairFigures>(level);
  const Time cost = skill_level(level, engineer, Skill::engineering) >= 3 ? tuned.skilled_charge : tuned.charge;
  const bool can_pay = has_charge(level, engineer, cost);
  if (can_pay || !tuned.counts_each_stroke) spend_charge(level, engineer, cost);
  if (!can_pay) return {};

  auto& place = level.get<GunEmplacement>(self);
  const bool earns = place.broken_by != team_of(level, engineer);
  const bool was_full = place.repair_progress >= repaired_at;
  if (!was_full) place.repair_progress += tuned.step;
  RepairStroke stroke{.finished = tuned.counts_each_stroke ? place.repair_progress >= repaired_at : was_full};
  const float share = tuned.counts_each_stroke ? static_cast<float>(tuned.step) / repaired_at : stroke.finished ? 1 : 0;
  if (earns) stroke.skill_points = skill_for_repair * share;
  if (!stroke.finished) return stroke;
  mend(level, self, engineer);
  if (earns) add_objective_points(level, engineer, points_for_repair);
  return stroke;
}

void repair_mg42(Level& level, Entity entity) {
  if (is_broken_gun(level, entity)) mend(level, whole_of(level, entity), {});
}

}  // namespace gentity::et
