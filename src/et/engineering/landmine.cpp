// Landmines: buried with pliers, triggered by whoever comes near, and exploding once nobody is near any more.
#include <utility>

#include "et/damage.hpp"
#include "et/engineering/charge.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/notice.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"
#include "game/classes/classes.hpp"
#include "game/client.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

constexpr ChargeKind landmine{"landmine", Weapon::landmine, landmine_box, 250, Means::landmine};
constexpr int most_mines = 10;
constexpr int arming_step = 12;
constexpr Time settling_time = 2100ms;
constexpr Time sensing_period = 100ms;
constexpr Time release_delay = 300ms;
constexpr float trigger_range = 64;
constexpr float trigger_height = 45;

constexpr SurfaceFlags diggable = 0x80000000;
/// Grass, gravel and snow also take the mines that a map places.
constexpr SurfaceFlags soft_ground = diggable | 0x80000 | 0x100000 | 0x400000;
constexpr float digging_reach = 16;
constexpr float placing_reach = 64;

constexpr float warning_range = 256;
constexpr Time warning_period = 20s;

/// A covert ops spots a mine by keeping binoculars on it: this near the middle of the view, for this long.
constexpr float spotting_cosine = 0.985F;
constexpr Time spotting_time = 2500ms;

constexpr std::uint32_t of_the_axis = 1;
constexpr std::uint32_t allied = 2;

struct Mine {
  static constexpr std::string_view part_name = "landmine";

  bool counted = false;  ///< Among its team's armed mines.
  Time watched_for{};

  void declare(Fields& fields) {
    fields.state("counted", counted);
    fields.state("watched_for", watched_for);
  }
};

/// A part of the world.
struct Minefields {
  static constexpr std::string_view part_name = "minefields";

  std::array<int, 2> armed{};  ///< Axis, Allies.
  std::array<Time, max_clients> next_warning{};

  void declare(Fields& fields) {
    fields.state("armed", armed);
    fields.state("next_warning", next_warning);
  }
};

std::size_t side_of(Team team) { return team == axis ? 0 : 1; }

void stop_counting(Level& level, Entity self) {
  if (!std::exchange(level.get<Mine>(self).counted, false)) return;
  --level.get<Minefields>(world_entity).armed.at(side_of(team_of(level, self)));
}

Trace ground_below(const Level& level, Entity self, float reach) {
  const Vec3 origin = level.shared(self).origin;
  return level.trace({.start = origin, .end = origin - Vec3{0, 0, reach}}, self);
}

bool is_trodden_on(Level& level, Vec3 origin) {
  bool trodden = false;
  for_each_player(level, [&](Entity player, const Client& client) {
    const Vec3 offset = client.state.origin - origin;
    if (length(offset) > trigger_range || std::fabs(offset.z) >= trigger_height) return;
    trodden = trodden || is_standing(level, player) || is_wounded(level, player);
  });
  return trodden;
}

bool is_driven_over(const Level& level, Entity self) {
  const Bounds mine = level.shared(self).link.bounds;
  return std::ranges::any_of(level.entities_in(grown(mine, trigger_range), contents::solid), [&](Entity entity) {
    const Vec3 travel = level.instant_velocity(entity) * to_seconds(sensing_period);
    const Bounds& bounds = level.shared(entity).link.bounds;
    return level.find<Mover>(entity) != nullptr && travel != Vec3{} && overlap(merged(bounds, bounds + -travel), mine);
  });
}

bool watches(const Level& level, Entity player, Vec3 point) {
  if (!is_using_binoculars(level, player) || !is_class(level, player, PlayerClass::covert_ops)) return false;
  const Vec3 eye = eye_of(level, player);
  return dot(facing_of(level, player), normalized(point - eye)) >= spotting_cosine &&
         level.trace({.start = eye, .end = point}, player).fraction == 1;
}

void spot(Level& level, Entity self, Entity spotter) {
  log_deed(level, "spotted", self, spotter);
  notify(level, spotter, "You have spotted a landmine.");
  level.set(self, Trait::damageable);
}

/// Warns those whose team has a command post, and lets covert ops spot it.
void notice_enemies(Level& level, Entity self) {
  const Vec3 origin = blast_origin_of(level, self);
  const Team team = team_of(level, self);
  Entity watcher;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team || !is_standing(level, player)) return;
    if (watches(level, player, origin)) watcher = player;
    Time& next_warning = level.get<Minefields>(world_entity).next_warning.at(player.slot);
    if (!round_of(level).side(client.team).has_command_post || level.now() < next_warning) return;
    if (length(client.state.origin - origin) > warning_range) return;
    next_warning = level.now() + warning_period;
    notify(level, player, "Headquarters warns of enemy mines nearby.");
  });
  Time& watched_for = level.get<Mine>(self).watched_for;
  if (watched_for >= spotting_time) return;
  watched_for = watcher ? watched_for + sensing_period : 0ms;
  if (watched_for >= spotting_time) spot(level, self, watcher);
}

void detonate(Level& level, Entity self) {
  stop_counting(level, self);
  blow_up_charge(level, self);
}

void await_release(Level& level, Entity self) {
  if (is_trodden_on(level, level.shared(self).origin)) return level.think(self, sensing_period);
  level.think(self, detonate, release_delay);
}

void sense(Level& level, Entity self) {
  if (!is_trodden_on(level, level.shared(self).origin) && !is_driven_over(level, self)) {
    level.think(self, sensing_period);
    return notice_enemies(level, self);
  }
  level.log("triggered", self);
  level.add_event(self, Event::mine_trigger);
  // Pliers can reach it again.
  level.shared(self).contents = contents::corpse;
  level.link(self);
  level.think(self, await_release, sensing_period);
}

/// Only a spotted mine can be hit, and only an explosive sets it off.
void take_hit(Level& level, Entity self, const Hit& hit) {
  level.set_health(self, 0);
  if (is_explosive(hit.means)) detonate(level, self);
}

void bury(Level& level, Entity self) {
  level.get<Charge>(self) = {.armed_at = level.now()};
  level.get<Mine>(self).counted = true;
  ++level.add<Minefields>(world_entity).armed.at(side_of(team_of(level, self)));
  level.shared(self).contents = 0;
  level.link(self);
  level.think(self, sense, settling_time);
}

void refuse(Level& level, Entity self, Entity engineer, std::string_view reason) {
  notify(level, engineer, reason);
  spend_charge(level, engineer, -charge_cost(level, engineer, Weapon::landmine));
  level.free(self);
}

void spawn_placed_mine(Level& level, Entity self) {
  if (!has_flag(level, self, of_the_axis | allied)) {
    level.warn(self, "missing-key", "needs spawnflag 1 (Axis) or 2 (Allies), and is left out");
    return level.free(self);
  }
  level.get<Allegiance>(self).team = has_flag(level, self, of_the_axis) ? axis : allies;
  level.think(self, 5 * settling_frame);
}

void place_mine(Level& level, Entity self) {
  const Trace ground = ground_below(level, self, placing_reach);
  if (ground.start_solid || (ground.surface_flags & soft_ground) == 0) {
    level.warn(self, "bad-ground", "has no grass, gravel, snow or landmine surface within 64 below, and is left out");
    return level.free(self);
  }
  launch_charge(level, self, landmine, {}, {.base = ground.end});
  level.get<Missile>(self).clip_mask = resting_missile_mask;
  level.net(self).ground = ground.entity;
  bury(level, self);
}

}  // namespace

void declare_landmines(Registry& registry) {
  registry.add(part<Minefields>);
  registry.add("landmine_senses", sense);
  registry.add("landmine_awaits_release", await_release);
  registry.add("landmine_explodes", detonate);
  const std::vector<PartType> parts{part<Charge>, part<Mine>, part<Allegiance>};
  registry.add({.name = std::string(landmine.classname),
                .help = "Once armed, it explodes when a player of either team steps off it.",
                .shape = Shape::runtime,
                .parts = parts,
                .free = stop_counting,
                .die = take_hit});
  registry.add(
      {.name = "misc_landmine",
       .help = "A mine that is armed from the start. It needs soft ground within 64 units below.",
       .parts = parts,
       .spawnflags = {{of_the_axis, "axis", "Belongs to the Axis."}, {allied, "allied", "Belongs to the Allies."}},
       .spawn = spawn_placed_mine,
       .free = stop_counting,
       .think = place_mine,
       .die = take_hit});
}

Entity throw_landmine(Level& level, Entity player, const Launch& toss) {
  const Entity self = toss_charge(level, player, landmine, toss);
  if (!self) return {};
  std::vector<Entity>& mines = level.add<LaidCharges>(player).mines;
  std::erase_if(mines, [&](Entity mine) { return !level.alive(mine); });
  mines.push_back(self);
  sink_if_left(level, self);
  return self;
}

void work_on_landmine(Level& level, Entity self, Entity engineer) {
  const Trace ground = ground_below(level, self, digging_reach);
  if ((ground.surface_flags & diggable) == 0 ||
      (ground.entity != world_entity && !is_constructible(level, ground.entity))) {
    return refuse(level, self, engineer, "A landmine cannot be armed here.");
  }
  if (const auto& charge = level.get<Charge>(self); charge.armed_at) {
    if (!can_be_defused(level, charge) || !advance(level, self, engineer, defusing_step, full_progress)) return;
    log_deed(level, "defused", self, engineer);
    return level.free(self);
  }
  if (team_of(level, engineer) != team_of(level, self)) return;
  if (mines_left(level, team_of(level, self)) == 0) {
    return refuse(level, self, engineer, "Your team has armed all its landmines.");
  }
  if (!advance(level, self, engineer, arming_step, full_progress)) return;
  log_deed(level, "armed", self, engineer);
  bury(level, self);
}

int mines_left(const Level& level, Team team) {
  const auto* fields = level.find<Minefields>(world_entity);
  return std::max(most_mines - (fields != nullptr ? fields->armed.at(side_of(team)) : 0), 0);
}

void remove_charges_of(Level& level, Entity player) {
  auto* laid = level.find<LaidCharges>(player);
  if (laid == nullptr) return;
  remove_satchel_of(level, player);
  for (const Entity mine : std::exchange(laid->mines, {})) level.free(mine);
}

}  // namespace gentity::et
