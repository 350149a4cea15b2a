// A field ops' fire mission: a spotting round after five seconds, then a shell about every two.
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/missile.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/falling_bombs.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

/// Each shell is fired when its time comes, and falls. Otherwise all wait on the ground from the call on.
constexpr PerEdition<bool> shells_fall{.v2_60 = false, .legacy = true};

/// How long before a waiting shell appears it is heard, and how long after a falling one is fired.
constexpr Time whistle_lead = 500ms;
constexpr Time whistle_delay = 100ms;

struct ShellType {
  float scatter;
  SplashFigures splash;
  int direct_damage = 0;
};

struct ArtilleryFigures {
  static constexpr std::string_view figures_name = "artillery";

  bool falls = false;
  float range = 8192;
  Time spotter_delay = 5000ms;
  ShellType spotter{50, {90, 50}};
  int smoke_trails = 7;
  int shells = 4;
  int skilled_shells = 8;
  int skilled_level = 3;
  Time first_shell_delay = 10'950ms;
  Time shell_interval = 2000ms;
  Time time_spread = 800ms;
  Time fall_time = 750ms;
  ShellType shell{250, {400, 400}, 400};

  void declare(FigureList& list) {
    list.weapon("artillery");
    list.add("range", range, "How far away a target may be.");
    list.add("spotter_delay", spotter_delay, "From the call to the spotting round, in ms.");
    list.add("spotter_scatter", spotter.scatter, "The most that the spotting round strays in x and in y.");
    list.add("spotter_damage", spotter.splash.damage, "Damage at the center of its blast.");
    list.add("spotter_radius", spotter.splash.radius, "Reach of its blast.");
    list.add("smoke_trails", smoke_trails, "How many harmless trails it throws.", {0, 50});
    list.add("shells", shells, "Shells that follow it.", {0, 200});
    list.add("skilled_shells", skilled_shells, "The same for a player who is skilled in Signals.", {0, 200});
    list.add("skilled_shells_level", skilled_level, "The level of Signals from which that holds.", {1, 4});
    list.add("first_shell_delay", first_shell_delay, "From the call to the first shell, in ms.");
    list.add("shell_interval", shell_interval, "From one shell to the next, in ms.");
    list.add("time_spread", time_spread, "The most that a shell is early or late, in ms.");
    list.add("shell_scatter", shell.scatter, "The most that a shell strays in x and in y.");
    shell.splash.declare(list);
    if (!falls) return;
    list.add("fall_time", fall_time, "How long a shell falls, in ms.", {.least = 1});
    list.add("damage", shell.direct_damage, "Damage to what a shell hits directly.");
  }
};

/// The part of the entity that fires a mission's shells, one after the other.
struct FireMission {
  static constexpr std::string_view part_name = "fire_mission";

  Entity caller;
  Team team = Team::free;
  int shells_left = 0;
  bool has_spotted = false;

  void declare(Fields& fields) {
    fields.state("caller", caller);
    fields.state("team", team);
    fields.state("shells_left", shells_left);
    fields.state("has_spotted", has_spotted);
  }
};

void whistle(Level& level, Entity self) {
  level.temp_entity(level.shared(self).origin, Event::general_sound,
                    level.sound_index("sound/weapons/artillery/artillery_fly_1.wav"));
  level.free(self);
}

void whistle_in_fall(Level& level, Entity self) { level.add_event(self, Event::shell_whistle); }

/// The spotting round's `free` callback. It is freed just after its blast.
void throw_smoke_trails(Level& level, Entity self) {
  constexpr float widest = 550;
  constexpr float least_lift = 550;
  constexpr float lift_spread = 250;
  if (level.net(self).type == EntityType::missile || !level.has(self, Trait::free_after_event)) return;
  const Vec3 from = level.shared(self).origin;
  for (int i = 0; i < figures<ArtilleryFigures>(level).smoke_trails; ++i) {
    const Entity trail = level.spawn("smoke_trail", from);
    if (!level.alive(trail)) return;
    const Vec3 velocity{random_offset(level, widest), random_offset(level, widest),
                        least_lift + level.random().unit() * lift_spread};
    launch(level, trail, {.clip_mask = mask::solid, .bounce = Bounce::soft},
           {.type = TrajectoryType::gravity, .time = level.now(), .base = from, .delta = truncated(velocity)});
    level.net(trail).weapon = static_cast<std::uint8_t>(Weapon::smoke_trail);
    level.net(trail).team = static_cast<std::uint8_t>(team_of(level, self));
    level.think(trail, remove_self, random_time(level, 1175ms, 175ms));
  }
}

void mark_as_spotter(Level& level, Entity shell) {
  if (!level.alive(shell)) return;
  level.add<NetExtras>(shell) = {.effect1 = 1, .other_number2 = 1};
  level.on_free(shell, throw_smoke_trails);
}

Vec3 stray_from(Level& level, Vec3 sky, const ShellType& type) {
  return sky + Vec3{random_offset(level, type.scatter), random_offset(level, type.scatter), 0};
}

Bomb blast_of(const FireMission& mission, const ShellType& type) {
  return {mission.caller, mission.team, type.splash.damage, type.splash.radius, Means::artillery};
}

Entity place_shell(Level& level, const FireMission& mission, Vec3 sky, const ShellType& type, Time delay) {
  const Vec3 release = stray_from(level, sky, type);
  const Vec3 far_below = release - Vec3{0, 0, longest_drop};
  const Vec3 spot = ground_below(level, release).value_or(snapped_toward(far_below, far_below));
  const Entity shell = level.spawn("artillery_shell", spot);
  if (!level.alive(shell)) return {};
  schedule_bomb(level, shell, blast_of(mission, type), delay);
  if (const Entity sound = level.spawn("artillery_whistle", spot); level.alive(sound)) {
    level.think(sound, delay - whistle_lead);
  }
  return shell;
}

void place_all_shells(Level& level, const FireMission& mission, Vec3 sky) {
  const auto& tuned = figures<ArtilleryFigures>(level);
  mark_as_spotter(level, place_shell(level, mission, sky, tuned.spotter, tuned.spotter_delay));
  for (int shell = 0; shell < mission.shells_left; ++shell) {
    const Time delay = random_time(level, tuned.first_shell_delay + shell * tuned.shell_interval, tuned.time_spread);
    place_shell(level, mission, sky, tuned.shell, delay);
  }
}

Entity drop_shell(Level& level, const FireMission& mission, Vec3 sky, const ShellType& type) {
  const Vec3 from = stray_from(level, sky, type);
  if (level.map().trace({.start = from, .end = from, .mask = missile_mask}).start_solid) return {};
  const Entity shell = level.spawn("artillery_shell", from);
  if (!level.alive(shell)) return {};
  drop_from_sky(level, shell, {blast_of(mission, type), type.direct_damage, figures<ArtilleryFigures>(level).fall_time},
                Weapon::air_strike, -missile_prestep);
  if (level.alive(shell)) level.think(shell, whistle_in_fall, whistle_delay);
  return shell;
}

/// The think of a fire mission, whose origin is the point in the sky above the target.
void fire_next_shell(Level& level, Entity self) {
  const auto& tuned = figures<ArtilleryFigures>(level);
  auto& mission = level.get<FireMission>(self);
  const bool spots = !std::exchange(mission.has_spotted, true);
  const Entity shell = drop_shell(level, mission, level.shared(self).origin, spots ? tuned.spotter : tuned.shell);
  if (spots) mark_as_spotter(level, shell);
  if (mission.shells_left-- <= 0) return level.free(self);
  const Time usual = spots ? tuned.first_shell_delay - tuned.spotter_delay : tuned.shell_interval;
  level.think(self, std::max(random_time(level, usual, tuned.time_spread), Time(1)));
}

void begin_mission(Level& level, const FireMission& mission, Vec3 sky) {
  if (!shells_fall(level)) return place_all_shells(level, mission, sky);
  const Entity battery = level.spawn("fire_mission", sky);
  if (!level.alive(battery)) return;
  level.get<FireMission>(battery) = mission;
  level.think(battery, figures<ArtilleryFigures>(level).spotter_delay);
}

}  // namespace

void declare_artillery(Registry& registry, Edition edition) {
  declare_figures(registry, ArtilleryFigures{.falls = shells_fall(edition)});
  registry.add("artillery.whistle", whistle_in_fall);
  registry.add("artillery.smoke", throw_smoke_trails);
  const auto add = [&](std::string name, std::string help, std::vector<PartType> parts, Think think) {
    registry.add({.name = std::move(name),
                  .help = std::move(help),
                  .shape = Shape::runtime,
                  .parts = std::move(parts),
                  .think = think});
  };
  add("fire_mission", "Fires the shells of one call for artillery.", {part<FireMission>}, fire_next_shell);
  add("artillery_shell", "A shell. In 2.60 it does not fall, but waits unseen where it will explode.",
      {part<TeamOwner>}, appear_and_explode);
  add("artillery_whistle", "The sound of a shell coming down, in 2.60.", {}, whistle);
  add("smoke_trail", "A harmless piece of a spotting round.", {}, nullptr);
}

void call_artillery(Level& level, Entity player) {
  const CallScope call(level);
  const auto answer = [&](SupportReply reply, std::string_view message) {
    radio_message(level, player, player, message);
    play_support_reply(level, player, Event::artillery_reply, reply);
  };
  const Team team = team_of(level, player);
  const auto& tuned = figures<ArtilleryFigures>(level);
  const Time cost = charge_cost(level, player, Weapon::air_strike);
  // The time since the bar was empty is not capped here, so a bar that has been full for a while holds more than the
  // cost.
  if (level.now() - level.get<ClientPersistent>(player).charge_empty_at <= cost) return;
  if (!has_support(level, team, Support::artillery))
    return answer(SupportReply::refused, "Battery: Every gun is busy.");

  const Vec3 eye = eye_of(level, player);
  const Vec3 end = eye + facing_of(level, player) * tuned.range;
  const Trace aim = level.trace({.start = eye, .end = end, .mask = mask::shot}, player);
  if ((aim.surface_flags & surface::no_impact) != 0) return;
  const std::optional<Vec3> sky = sky_above(level, aim.end, player);
  if (!sky) return answer(SupportReply::no_sky, "Battery: Aborting, that spot is under cover.");

  level.log("fire", player, "artillery");
  count_shot(level, player, legacy_number(Weapon::air_strike));
  answer(SupportReply::accepted, "Battery: Shells are on their way.");
  add_support_debt(level, team, Support::artillery);
  spend_charge(level, player, cost);
  const bool is_skilled = skill_level(level, player, Skill::signals) >= tuned.skilled_level;
  begin_mission(level, {player, team, is_skilled ? tuned.skilled_shells : tuned.shells}, *sky);
}

}  // namespace gentity::et
