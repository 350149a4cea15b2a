// A field ops' fire mission: a spotting round after five seconds, then a shell about every two.
#include "et/player.hpp"
#include "et/team.hpp"
#include "et/weapons/bombing_run.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/fire_support.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"
#include "game/callbacks.hpp"

namespace gentity::et {
namespace {

constexpr float sight_range = 8192;
constexpr float highest_sky = 4096;
constexpr float longest_drop = 8192;

constexpr Time spotter_time = 5000ms;
constexpr Time barrage_time = 8950ms;
constexpr Time between_shells = 2000ms;
constexpr Time shell_time_spread = 800ms;
constexpr Time whistle_lead = 500ms;
constexpr Time seen_for = 50ms;

struct Calibre {
  float scatter;
  int damage;
  int radius;
};
constexpr Calibre spotter{50, 90, 50};
constexpr Calibre high_explosive{250, 400, 400};

void tell(Level& level, Entity player, std::string_view message) {
  const Nested aside(level.state());
  level.log("announce", player, message);
  outbox_of(level).send(static_cast<int>(player.slot), "chat " + quoted_argument(message));
}

void arrive(Level& level, Entity shell) {
  std::uint16_t& server_flags = level.shared(shell).server_flags;
  server_flags = (server_flags & ~server_flag::no_client) | server_flag::broadcast;
  level.think(shell, explode, seen_for);
}

void whistle(Level& level, Entity self) {
  level.temp_entity(level.shared(self).origin, Event::general_sound,
                    level.sound_index("sound/weapons/artillery/artillery_fly_1.wav"));
  level.free(self);
}

void place_shell(Level& level, Entity caller, Vec3 sky, const Calibre& calibre, Time delay) {
  const auto stray = [&] { return static_cast<float>(level.random().spread() * calibre.scatter); };
  const Vec3 release = sky + Vec3{stray(), stray(), 0};
  const Trace drop = level.trace({.start = release, .end = release - Vec3{0, 0, longest_drop}, .mask = missile_mask});
  const Vec3 spot = snapped_toward(drop.end, drop.end + drop.plane.normal * 2);

  const Entity shell = level.spawn("artillery_shell", spot);
  if (!level.alive(shell)) return;
  launch(level, shell,
         {.parent = caller,
          .clip_mask = resting_missile_mask,
          .splash_damage = calibre.damage,
          .splash_radius = calibre.radius,
          .means = Means::artillery,
          .splash_means = Means::artillery},
         {.base = spot});
  level.get<Allegiance>(shell).team = team_of(level, caller);
  level.net(shell).weapon = static_cast<std::uint8_t>(Weapon::air_strike);
  level.shared(shell).server_flags |= server_flag::no_client;
  level.think(shell, delay);
  if (const Entity sound = level.spawn("artillery_whistle", spot); level.alive(sound)) {
    level.think(sound, delay - whistle_lead);
  }
}

bool meets_sky(const Trace& hit) { return (hit.surface_flags & surface::no_impact) != 0; }

}  // namespace

void declare_artillery(Registry& registry) {
  registry.add({.name = "artillery_shell",
                .help = "A shell. It waits unseen where it will explode.",
                .shape = Shape::runtime,
                .parts = {part<Allegiance>},
                .think = arrive});
  registry.add({.name = "artillery_whistle",
                .help = "The sound of a shell coming down.",
                .shape = Shape::runtime,
                .think = whistle});
}

void call_artillery(Level& level, Entity player) {
  const Nested call(level.state());
  const Team team = team_of(level, player);
  const Time cost = charge_cost(level, player, Weapon::smoke_canister);
  // A full bar counts as more than its cost, since it has been full for some time.
  if (level.now() - level.get<Combatant>(player).charge_empty_at <= cost) return;
  if (!support_available(level, team)) return tell(level, player, "Battery: Every gun is busy.");

  const Vec3 eye = eye_of(level, player);
  const Vec3 far = eye + axes_of(level.player_state(player)->view_angles).forward * sight_range;
  const Trace aim = level.trace({.start = eye, .end = far, .mask = mask::shot}, player);
  if (meets_sky(aim)) return;
  const Trace up =
      level.trace({.start = aim.end, .end = aim.end + Vec3{0, 0, highest_sky}, .mask = mask::shot}, player);
  if (up.fraction < 1 && !meets_sky(up)) return tell(level, player, "Battery: Aborting, that spot is under cover.");

  level.log("fire", player, "artillery");
  tell(level, player, "Battery: Shells are on their way.");
  charge_for_support(level, team);
  spend_charge(level, player, cost);
  place_shell(level, player, up.end, spotter, spotter_time);
  const int shells = skill_level(level, player, Skill::signals) >= 3 ? 8 : 4;
  for (int shell = 1; shell <= shells; ++shell) {
    const Time delay = give_or_take(level, barrage_time + shell * between_shells, shell_time_spread);
    place_shell(level, player, up.end, high_explosive, delay);
  }
}

}  // namespace gentity::et
