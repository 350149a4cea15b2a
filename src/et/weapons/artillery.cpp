// A field ops' fire mission: a spotting round after five seconds, then a shell about every two.
#include "et/player.hpp"
#include "et/team.hpp"
#include "et/weapons/bombardment.hpp"
#include "et/weapons/chance.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/fire_support.hpp"
#include "game/callbacks.hpp"

namespace gentity::et {
namespace {

constexpr float sight_range = 8192;

constexpr Time spotter_time = 5000ms;
constexpr Time barrage_time = 8950ms;
constexpr Time between_shells = 2000ms;
constexpr Time shell_time_spread = 800ms;
constexpr Time whistle_lead = 500ms;

struct Calibre {
  float scatter;
  int damage;
  int radius;
};
constexpr Calibre spotter{50, 90, 50};
constexpr Calibre high_explosive{250, 400, 400};

void whistle(Level& level, Entity self) {
  level.temp_entity(level.shared(self).origin, Event::general_sound,
                    level.sound_index("sound/weapons/artillery/artillery_fly_1.wav"));
  level.free(self);
}

void place_shell(Level& level, Entity caller, Vec3 sky, const Calibre& calibre, Time delay) {
  const Vec3 stray{up_to(level, calibre.scatter), up_to(level, calibre.scatter), 0};
  const Vec3 spot = drop_from(level, sky + stray).end;
  const Entity shell = level.spawn("artillery_shell", spot);
  if (!level.alive(shell)) return;
  lie_in_wait(level, shell, {caller, team_of(level, caller), calibre.damage, calibre.radius, Means::artillery}, delay);
  if (const Entity sound = level.spawn("artillery_whistle", spot); level.alive(sound)) {
    level.think(sound, delay - whistle_lead);
  }
}

}  // namespace

void declare_artillery(Registry& registry) {
  registry.add({.name = "artillery_shell",
                .help = "A shell. It waits unseen where it will explode.",
                .shape = Shape::runtime,
                .parts = {part<Allegiance>},
                .think = appear_and_explode});
  registry.add({.name = "artillery_whistle",
                .help = "The sound of a shell coming down.",
                .shape = Shape::runtime,
                .think = whistle});
}

void call_artillery(Level& level, Entity player) {
  const Nested call(level.state());
  const auto tell = [&](std::string_view message) { radio(level, player, player, message); };
  const Team team = team_of(level, player);
  const Time cost = charge_cost(level, player, Weapon::smoke_canister);
  // A full bar counts as more than its cost, since it has been full for some time.
  if (level.now() - level.get<Combatant>(player).charge_empty_at <= cost) return;
  if (!support_available(level, team)) return tell("Battery: Every gun is busy.");

  const Vec3 eye = eye_of(level, player);
  const Vec3 far = eye + facing_of(level, player) * sight_range;
  const Trace aim = level.trace({.start = eye, .end = far, .mask = mask::shot}, player);
  if ((aim.surface_flags & surface::no_impact) != 0) return;
  const std::optional<Vec3> sky = sky_above(level, aim.end, player);
  if (!sky) return tell("Battery: Aborting, that spot is under cover.");

  level.log("fire", player, "artillery");
  tell("Battery: Shells are on their way.");
  charge_for_support(level, team);
  spend_charge(level, player, cost);
  place_shell(level, player, *sky, spotter, spotter_time);
  const int shells = skill_level(level, player, Skill::signals) >= 3 ? 8 : 4;
  for (int shell = 1; shell <= shells; ++shell) {
    const Time delay = give_or_take(level, barrage_time + shell * between_shells, shell_time_spread);
    place_shell(level, player, *sky, high_explosive, delay);
  }
}

}  // namespace gentity::et
