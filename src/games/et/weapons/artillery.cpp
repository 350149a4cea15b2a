// A field ops' fire mission: a spotting round after five seconds, then a shell about every two.
#include "engine/level/callbacks.hpp"
#include "games/et/player.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/et/fire_support.hpp"
#include "gentity/et/firing.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

constexpr Time whistle_lead = 500ms;

struct ShellType {
  float scatter;
  SplashFigures splash;
};

struct ArtilleryFigures {
  static constexpr std::string_view figures_name = "artillery";

  float range = 8192;
  Time spotter_delay = 5000ms;
  ShellType spotter{50, {90, 50}};
  int shells = 4;
  int skilled_shells = 8;
  int skilled_level = 3;
  Time first_shell_delay = 10'950ms;
  Time shell_interval = 2000ms;
  Time time_spread = 800ms;
  ShellType shell{250, {400, 400}};

  void declare(FigureList& list) {
    list.weapon("artillery");
    list.add("range", range, "How far away a target may be.");
    list.add("spotter_delay", spotter_delay, "From the call to the spotting round, in ms.");
    list.add("spotter_scatter", spotter.scatter, "The most that the spotting round strays in x and in y.");
    list.add("spotter_damage", spotter.splash.damage, "Damage at the center of its blast.");
    list.add("spotter_radius", spotter.splash.radius, "Reach of its blast.");
    list.add("shells", shells, "Shells that follow it.", {0, 200});
    list.add("skilled_shells", skilled_shells, "The same for a player who is skilled in Signals.", {0, 200});
    list.add("skilled_shells_level", skilled_level, "The level of Signals from which that holds.", {1, 4});
    list.add("first_shell_delay", first_shell_delay, "From the call to the first shell, in ms.");
    list.add("shell_interval", shell_interval, "From one shell to the next, in ms.");
    list.add("time_spread", time_spread, "The most that a shell is early or late, in ms.");
    list.add("shell_scatter", shell.scatter, "The most that a shell strays in x and in y.");
    shell.splash.declare(list);
  }
};

void whistle(Level& level, Entity self) {
  level.temp_entity(level.shared(self).origin, Event::general_sound,
                    level.sound_index("sound/weapons/artillery/artillery_fly_1.wav"));
  level.free(self);
}

void place_shell(Level& level, Entity caller, Vec3 sky, const ShellType& shell_type, Time delay) {
  const Vec3 stray{random_offset(level, shell_type.scatter), random_offset(level, shell_type.scatter), 0};
  const Vec3 far_below = sky + stray - Vec3{0, 0, longest_drop};
  const Vec3 spot = ground_below(level, sky + stray).value_or(snapped_toward(far_below, far_below));
  const Entity shell = level.spawn("artillery_shell", spot);
  if (!level.alive(shell)) return;
  schedule_bomb(level, shell,
                {caller, team_of(level, caller), shell_type.splash.damage, shell_type.splash.radius, Means::artillery},
                delay);
  if (const Entity sound = level.spawn("artillery_whistle", spot); level.alive(sound)) {
    level.think(sound, delay - whistle_lead);
  }
}

}  // namespace

void declare_artillery(Registry& registry) {
  declare_figures<ArtilleryFigures>(registry);
  registry.add({.name = "artillery_shell",
                .help = "A shell. It waits unseen where it will explode.",
                .shape = Shape::runtime,
                .parts = {part<TeamOwner>},
                .think = appear_and_explode});
  registry.add({.name = "artillery_whistle",
                .help = "The sound of a shell coming down.",
                .shape = Shape::runtime,
                .think = whistle});
}

void call_artillery(Level& level, Entity player) {
  const CallScope call(level);
  const auto tell = [&](std::string_view message) { radio_message(level, player, player, message); };
  const Team team = team_of(level, player);
  const auto& tuned = figures<ArtilleryFigures>(level);
  const Time cost = charge_cost(level, player, Weapon::air_strike);
  // The time since the bar was empty is not capped here, so a bar that has been full for a while holds more than the
  // cost.
  if (level.now() - level.get<ClientPersistent>(player).charge_empty_at <= cost) return;
  if (!support_available(level, team)) return tell("Battery: Every gun is busy.");

  const Vec3 eye = eye_of(level, player);
  const Vec3 far = eye + facing_of(level, player) * tuned.range;
  const Trace aim = level.trace({.start = eye, .end = far, .mask = mask::shot}, player);
  if ((aim.surface_flags & surface::no_impact) != 0) return;
  const std::optional<Vec3> sky = sky_above(level, aim.end, player);
  if (!sky) return tell("Battery: Aborting, that spot is under cover.");

  level.log("fire", player, "artillery");
  tell("Battery: Shells are on their way.");
  charge_for_support(level, team);
  spend_charge(level, player, cost);
  place_shell(level, player, *sky, tuned.spotter, tuned.spotter_delay);
  const int shells =
      skill_level(level, player, Skill::signals) >= tuned.skilled_level ? tuned.skilled_shells : tuned.shells;
  for (int shell = 0; shell < shells; ++shell) {
    const Time delay = random_time(level, tuned.first_shell_delay + shell * tuned.shell_interval, tuned.time_spread);
    place_shell(level, player, *sky, tuned.shell, delay);
  }
}

}  // namespace gentity::et
