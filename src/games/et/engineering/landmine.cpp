// Landmines: buried with pliers, triggered by whoever comes near, and exploding once nobody is near any more.
#include "games/et/engineering/landmine.hpp"

#include <utility>

#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/damage.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/player.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/round.hpp"
#include "games/et/settings.hpp"
#include "games/et/spawnflags.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr ChargeType landmine{"landmine", Weapon::landmine, Means::landmine};
/// A mine no longer counts toward its team's limit once it is triggered, and not only once it is gone.
constexpr PerEdition<bool> trigger_frees_mine_slot{.v2_60 = false, .legacy = true};
/// What `NetExtras::effect1` tells clients.
constexpr int shown_as_armed = 1;
constexpr int shown_as_triggered = 2;
/// Who clients are told has armed a map's mine.
constexpr int armed_by_map = max_clients + 1;
constexpr Time sensing_period = 100ms;

struct LandmineFigures {
  static constexpr std::string_view figures_name = "landmine";

  ChargeFigures charge{.splash = {250, 250}};
  ArmingFigures arming{.arming_step = 12};
  int team_limit = 10;
  Time settling_time = 2100ms;
  float trigger_range = 64;
  float trigger_height = 45;
  Time fuse = 300ms;

  void declare(FigureList& list) {
    list.weapon(name_of(landmine.weapon));
    list.add("team_limit", team_limit, "How many mines a team may have armed.", {0, 1000});
    list.add("settling_time", settling_time, "From its arming until it can be triggered, in ms.");
    list.add("trigger_range", trigger_range, "How near a player must come to trigger it.");
    list.add("trigger_height", trigger_height, "How far above or below it that player may be.");
    list.add("fuse", fuse, "From when nobody is on it any more to the blast, in ms.");
    charge.declare(list);
    arming.declare(list);
  }
};

constexpr SurfaceFlags diggable = 0x80000000;
/// The surfaces on which a map may place a mine: diggable ones, grass, gravel and snow.
constexpr SurfaceFlags soft_ground = diggable | 0x80000 | 0x100000 | 0x400000;
constexpr float digging_reach = 16;
constexpr float placing_reach = 64;

constexpr float warning_range = 256;
constexpr Time warning_period = 20s;

constexpr std::uint32_t of_the_axis = 1;
constexpr std::uint32_t allied = 2;

std::size_t side_of(Team team) { return team == axis ? 0 : 1; }

void start_waiting(Level& level, Entity self) {
  if (!std::exchange(level.get<Mine>(self).waiting, true)) level.add<Minefields>(world_entity).waiting.push_back(self);
}

void stop_waiting(Level& level, Entity self) {
  if (std::exchange(level.get<Mine>(self).waiting, false))
    std::erase(level.add<Minefields>(world_entity).waiting, self);
}

void stop_counting(Level& level, Entity self) {
  stop_waiting(level, self);
  if (!std::exchange(level.get<Mine>(self).counted, false)) return;
  --level.get<Minefields>(world_entity).armed.at(side_of(team_of(level, self)));
}

Trace trace_down(const Level& level, Entity self, float reach) {
  const Vec3 origin = level.shared(self).origin;
  return level.trace({.start = origin, .end = origin - Vec3{0, 0, reach}}, self);
}

bool is_player_near(Level& level, Vec3 origin) {
  const auto& tuned = figures<LandmineFigures>(level);
  bool trodden = false;
  for_each_player(level, [&](Entity player, const Client& client) {
    const Vec3 offset = client.state.origin - origin;
    if (length(offset) > tuned.trigger_range || std::fabs(offset.z) >= tuned.trigger_height) return;
    trodden = trodden || is_standing(level, player) || is_wounded(level, player);
  });
  return trodden;
}

bool is_driven_over(const Level& level, Entity self) {
  constexpr float vehicle_reach = 64;
  const Bounds mine = grown(landmine_box + level.shared(self).origin, 1);
  return std::ranges::any_of(level.entities_in(grown(mine, vehicle_reach), contents::solid), [&](Entity entity) {
    const Vec3 travel = level.instant_velocity(entity) * to_seconds(sensing_period);
    const Bounds& bounds = level.shared(entity).link.bounds;
    return level.find<Mover>(entity) != nullptr && travel != Vec3{} && overlap(merged(bounds, bounds + -travel), mine);
  });
}

/// Warns nearby enemies of the mine, if their team has a command post.
void warn_enemies(Level& level, Entity self) {
  const Vec3 origin = blast_origin_of(level, self);
  const Team team = team_of(level, self);
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team || !is_standing(level, player)) return;
    Time& next_warning = level.get<Minefields>(world_entity).next_warning.at(player.slot);
    if (!round_of(level).side(client.team).has_command_post || level.now() < next_warning) return;
    if (length(client.state.origin - origin) > warning_range) return;
    next_warning = level.now() + warning_period;
    notify(level, player, "Headquarters warns of enemy mines nearby.");
  });
}

void detonate_mine(Level& level, Entity self) {
  stop_counting(level, self);
  blow_up_charge(level, self);
}

void await_release(Level& level, Entity self) {
  if (is_player_near(level, level.shared(self).origin)) return level.think(self, sensing_period);
  level.think(self, detonate_mine, figures<LandmineFigures>(level).fuse);
}

void sense(Level& level, Entity self) {
  if (!is_player_near(level, level.shared(self).origin) && !is_driven_over(level, self)) {
    // A save from before the list existed has mines that are not in it.
    start_waiting(level, self);
    level.think(self, sensing_period);
    return warn_enemies(level, self);
  }
  stop_waiting(level, self);
  level.log("triggered", self);
  if (trigger_frees_mine_slot(level)) stop_counting(level, self);
  level.add<NetExtras>(self).effect1 = shown_as_triggered;
  level.net(self).time = level.now();
  // A triggered mine gets contents again, so that pliers can reach it.
  level.shared(self).contents = contents::corpse;
  level.link(self);
  level.think(self, await_release, sensing_period);
}

/// Only a spotted mine can be hit, and only an explosive sets it off.
void take_hit(Level& level, Entity self, const Hit& hit) {
  level.set_health(self, 0);
  if (is_explosive(level, hit.means)) detonate_mine(level, self);
}

void arm_mine(Level& level, Entity self, Contents made_of, Time until_live) {
  level.get<Charge>(self) = {.armed_at = level.now()};
  level.get<Mine>(self).counted = true;
  level.add<NetExtras>(self).effect1 = shown_as_armed;
  ++level.add<Minefields>(world_entity).armed.at(side_of(team_of(level, self)));
  start_waiting(level, self);
  level.shared(self).contents = made_of;
  level.link(self);
  level.think(self, sense, until_live);
}

void defuse_mine(Level& level, Entity self, Entity engineer) {
  log_done_by(level, "defused", self, engineer);
  center_print(level, engineer, "Landmine defused", 1);
  show_job_done(level, engineer);
  if (team_of(level, engineer) != team_of(level, self)) earn(level, engineer, reward::mine_defused);
  raise_deed(level, DeedKind::defuse, engineer, self);
  level.free(self);
}

void refuse(Level& level, Entity self, Entity engineer, std::string_view reason) {
  notify(level, engineer, reason);
  spend_charge(level, engineer, -charge_cost(level, engineer, Weapon::landmine));
  level.free(self);
}

void spawn_placed_mine(Level& level, Entity self) {
  if (!has_flag(level, self, of_the_axis | allied)) {
    warn_fatal(level, self, "missing-key", "needs spawnflag 1 (Axis) or 2 (Allies), and is left out");
    return level.free(self);
  }
  level.get<TeamOwner>(self).team = has_flag(level, self, of_the_axis) ? axis : allies;
  level.think(self, 5 * stock_frame_time);
}

void place_mine(Level& level, Entity self) {
  const Trace ground = trace_down(level, self, placing_reach);
  if (ground.start_solid || (ground.surface_flags & soft_ground) == 0) {
    const Bounds found{ground.end, ground.end};
    level.warn(self, "bad-ground",
               "has no grass, gravel, snow or landmine surface within 64 below, and is left out" +
                   guess_about_ground(level.map().data().content().guesses, grown(found, 1)));
    return level.free(self);
  }
  launch_charge(level, self, landmine, figures<LandmineFigures>(level).charge.splash, {}, {.base = ground.end});
  level.get<Missile>(self).clip_mask = resting_missile_mask;
  level.net(self).ground = ground.entity;
  level.add<NetExtras>(self).other_number = armed_by_map;
  arm_mine(level, self, contents::corpse, sensing_period);
}

}  // namespace

void declare_landmines(Registry& registry) {
  declare_figures<LandmineFigures>(registry);
  registry.add(part<Minefields>);
  registry.add("landmine_senses", sense);
  registry.add("landmine_awaits_release", await_release);
  registry.add("landmine_explodes", detonate_mine);
  const std::vector<PartType> parts{part<Charge>, part<Mine>, part<TeamOwner>};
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

Entity throw_landmine(Level& level, Entity player, const ThrowStart& toss) {
  const auto& tuned = figures<LandmineFigures>(level);
  const Entity self = toss_charge(level, player, landmine, tuned.charge.splash, toss);
  if (!self) return {};
  std::vector<Entity>& mines = level.add<PlacedCharges>(player).mines;
  std::erase_if(mines, [&](Entity mine) { return !level.alive(mine); });
  mines.push_back(self);
  sink_if_left(level, self, tuned.arming);
  return self;
}

void work_on_landmine(Level& level, Entity self, Entity engineer) {
  const Trace ground = trace_down(level, self, digging_reach);
  if ((ground.surface_flags & diggable) == 0 ||
      (ground.entity != world_entity && !is_constructible(level, ground.entity))) {
    return refuse(level, self, engineer, "A landmine cannot be armed here.");
  }
  const auto& tuned = figures<LandmineFigures>(level);
  if (const auto& charge = level.get<Charge>(self); charge.armed_at) {
    if (!can_be_defused(level, charge, tuned.arming)) return;
    if (advance(level, self, engineer, tuned.charge.defusing_step, full_progress))
      return defuse_mine(level, self, engineer);
    return center_print(level, engineer, "Defusing landmine...", 1);
  }
  if (team_of(level, engineer) != team_of(level, self)) return;
  if (mines_left(level, team_of(level, self)) == 0) {
    return refuse(level, self, engineer, "Your team has armed all its landmines.");
  }
  center_print(level, engineer, "Arming landmine...", 1);
  if (!advance(level, self, engineer, tuned.arming.arming_step, full_progress)) return;
  log_done_by(level, "armed", self, engineer);
  center_print(level, engineer, "Landmine armed", 1);
  show_job_done(level, engineer);
  level.net(self).other = engineer;
  arm_mine(level, self, 0, tuned.settling_time);
  raise_deed(level, DeedKind::plant, engineer, self);
}

std::vector<Entity> waiting_mines(const Level& level) {
  const auto* fields = level.find<Minefields>(world_entity);
  std::vector<Entity> mines = fields != nullptr ? fields->waiting : std::vector<Entity>();
  // A damaged save or a mod may have put anything into the list.
  std::erase_if(mines, [&](Entity mine) { return level.find<Mine>(mine) == nullptr; });
  return mines;
}

int mines_left(const Level& level, Team team) {
  require_side(level, team);
  const auto* fields = level.find<Minefields>(world_entity);
  const int limit = landmine_limit(level).value_or(figures<LandmineFigures>(level).team_limit);
  return std::max(limit - (fields != nullptr ? fields->armed.at(side_of(team)) : 0), 0);
}

void remove_charges_of(Level& level, Entity player) {
  auto* laid = level.find<PlacedCharges>(player);
  if (laid == nullptr) return;
  remove_satchel_of(level, player);
  if (!et_settings(level).mines_go_with_owner) return;
  for (const Entity mine : std::exchange(laid->mines, {})) level.free(mine);
}

}  // namespace gentity::et
