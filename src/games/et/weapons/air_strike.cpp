// The air strike, as a chain of thinks on the smoke canister that marks it. The steps stand below in the order in which
// they happen. With the usual figures and one pass, in ms from the throw:
//
//      0  1. the canister is thrown
//   2500  2. headquarters checks the request --refused--> 3500 the canister explodes
//         3. (in 2.60, with a second pass, the first plane is heard)
//   4000  4. the pilot is called --no sky--> he aborts
//         5. the planes fly their passes
//         6. and drop ten bombs each, which land from 5000 on, 100 ms apart
//   5950  7. the canister explodes, bombs or no bombs
//
// In 2.60 no plane is seen, and the bombs wait on the ground for their time. This file and falling_bombs.cpp use only
// the public API, so a mod can start from a copy.
#include "games/et/weapons/air_strike.hpp"

#include <utility>

#include "games/et/weapons/falling_bombs.hpp"
#include "gentity/et/player.hpp"
#include "gentity/figures.hpp"
#include "gentity/settings.hpp"

namespace gentity::et {
namespace {

struct AirStrikeFigures {
  static constexpr std::string_view figures_name = "air_strike";

  bool has_planes = false;  ///< As in ET: Legacy.
  SplashFigures canister{140, 140};
  int passes = 1;
  int skilled_passes = 2;
  int skilled_level = 3;
  Time check_delay = 2500ms;
  Time refusal_delay = 1000ms;
  Time second_plane_delay = 1000ms;
  Time call_delay = 1500ms;
  float heading_spread = 30;
  Time first_bomb_delay = 1000ms;
  Time pass_interval = 2000ms;
  int bombs = 10;
  float bomb_spacing = 150;
  float bomb_scatter = 75;
  Time bomb_interval = 100ms;
  Time time_spread = 50ms;
  SplashFigures bomb{400, 400};
  int direct_damage = 400;
  Time fall_time = 750ms;
  Time canister_delay = 1950ms;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::smoke_canister));
    canister.declare(list);
    list.weapon("air_strike");
    list.add("passes", passes, "How many planes come.", {1, 20});
    list.add("skilled_passes", skilled_passes, "The same for a player who is skilled in Signals.", {1, 20});
    list.add("skilled_passes_level", skilled_level, "The level of Signals from which that holds.", {1, 4});
    list.add("check_delay", check_delay, "From the throw until the strike is accepted or refused, in ms.");
    list.add("refusal_delay", refusal_delay, "From a refusal until the canister explodes, in ms.");
    list.add("second_plane_delay", second_plane_delay, "With several passes the call comes this much later, in ms.");
    list.add("call_delay", call_delay, "From the check until the pilot is called, in ms.");
    list.add("heading_spread", heading_spread, "Degrees by which a pass may be off square to the thrower.", {0, 180});
    list.add("first_bomb_delay", first_bomb_delay, "From the call to the first bomb, in ms.");
    list.add("pass_interval", pass_interval, "From one pass to the next, in ms.");
    list.add("bombs", bombs, "Bombs in each pass.", {0, 200});
    list.add("bomb_spacing", bomb_spacing, "From one bomb to the next, along the line.", {0, 10'000});
    list.add("bomb_scatter", bomb_scatter, "The most that a bomb strays in x and in y.", {0, 10'000});
    list.add("bomb_interval", bomb_interval, "From one bomb to the next, in ms.");
    list.add("time_spread", time_spread, "The most that a bomb or the canister is early or late, in ms.");
    bomb.declare(list);
    list.add("canister_delay", canister_delay, "From the call until the canister explodes and frees its plane, in ms.");
    if (!has_planes) return;
    list.add("fall_time", fall_time, "How long a bomb falls, in ms.", {.least = 1});
    list.add("damage", direct_damage, "Damage to what a bomb hits directly.");
  }
};

struct AirStrike {
  static constexpr std::string_view part_name = "air_strike";

  int passes = 1;
  bool under_way = false;  ///< It holds one of the team's planes.
  Vec3 thrown_from;        ///< Stands in for a thrower who has left.

  void declare(Fields& fields) {
    fields.state("passes", passes);
    fields.state("under_way", under_way);
    fields.state("thrown_from", thrown_from);
  }
};

/// Where the bombs of one strike fall, and whose they are.
struct BombingRun {
  Bomb bomb;
  Vec3 called_from;  ///< The planes cross the line from here to the mark.
  Vec3 mark;
  Vec3 sky;  ///< The point in the sky above the mark.
  bool aborted = false;
};

Entity thrower_of(const Level& level, Entity canister) { return level.get<Missile>(canister).parent; }

void tell_thrower(Level& level, Entity canister, SupportReply reply, std::string_view message) {
  radio_message(level, canister, thrower_of(level, canister), message);
  if (!figures<AirStrikeFigures>(level).has_planes) return;
  play_support_reply(level, thrower_of(level, canister), Event::air_strike_reply, reply);
}

void play_aircraft_sound(Level& level, Entity canister) {
  const int sound = level.sound_index("sound/weapons/airstrike/airstrike_plane.wav");
  if (const Entity aircraft = level.temp_entity(level.shared(canister).origin, Event::global_sound, sound)) {
    level.shared(aircraft).server_flags |= server_flag::broadcast;
  }
}

// Each step names the next, so they are declared ahead.
void check_air_strike(Level& level, Entity canister);
void hear_second_plane(Level& level, Entity canister);
void call_air_strike(Level& level, Entity canister);
void fly_passes(Level& level, const BombingRun& run, int passes);
void place_bombs(Level& level, const BombingRun& run, Vec3 first, Vec3 step, Time start);
void drop_bomb(Level& level, const BombingRun& run, Vec3 aim, Time delay);
void end_air_strike(Level& level, Entity canister);
void release_plane(Level& level, Entity canister);

}  // namespace

// 1. The throw.
Entity throw_smoke_canister(Level& level, Entity thrower, const ThrowStart& start, std::optional<Time> delay) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  const Entity canister =
      launch_missile(level, thrower,
                     {.classname = "grenade",
                      .weapon = Weapon::smoke_canister,
                      .missile = {.bounce = Bounce::soft,
                                  .splash_damage = tuned.canister.damage,
                                  .splash_radius = tuned.canister.radius,
                                  .means = Means::smoke_canister},
                      .flight = {.type = TrajectoryType::gravity, .base = start.from, .delta = start.velocity},
                      .lobbed = tuned.has_planes});
  if (!canister) return {};

  const bool skilled = skill_level(level, thrower, Skill::signals) >= tuned.skilled_level;
  const int passes = skilled ? tuned.skilled_passes : tuned.passes;
  level.add<AirStrike>(canister) = {.passes = passes, .thrown_from = level.shared(canister).origin};
  level.on_free(canister, release_plane);
  const bool is_checked_late = passes > 1 && !tuned.has_planes;
  level.think(canister, check_air_strike,
              delay.value_or(tuned.check_delay) + (is_checked_late ? tuned.second_plane_delay : 0ms));
  return canister;
}

namespace {

// 2. Headquarters accepts the strike, or refuses it.
void check_air_strike(Level& level, Entity canister) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  // The strike is refused if its thrower has left the team, who could otherwise bomb their own side.
  if (team_of(level, thrower_of(level, canister)) == Team::spectator &&
      setting_of(level, "g_friendlyFire") == FieldValue(std::int64_t{0})) {
    level.get<Missile>(canister).splash_damage = 0;
    return level.think(canister, explode, tuned.refusal_delay);
  }
  if (!take_plane(level, team_of(level, canister))) {
    tell_thrower(level, canister, SupportReply::refused, "HQ: All our planes are busy.");
    return level.think(canister, explode, tuned.refusal_delay);
  }

  level.log("air_strike", canister, "accepted");
  auto& strike = level.get<AirStrike>(canister);
  strike.under_way = true;
  if (strike.passes == 1) return level.think(canister, call_air_strike, tuned.call_delay);
  if (tuned.has_planes) return level.think(canister, call_air_strike, tuned.call_delay + tuned.second_plane_delay);
  level.think(canister, hear_second_plane, std::max(tuned.call_delay - tuned.second_plane_delay, 0ms));
}

// 3. Of several planes, one is heard early.
void hear_second_plane(Level& level, Entity canister) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  play_aircraft_sound(level, canister);
  level.think(canister, call_air_strike, std::min(tuned.second_plane_delay, tuned.call_delay));
}

// 4. The pilot is called, and looks for the smoke.
void call_air_strike(Level& level, Entity canister) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  const auto& strike = level.get<AirStrike>(canister);
  const Team team = team_of(level, canister);
  level.log("air_strike", canister, "called");
  const Time later_passes = tuned.has_planes ? (strike.passes - 1) * tuned.pass_interval : 0ms;
  level.think(canister, end_air_strike, random_time(level, tuned.canister_delay + later_passes, tuned.time_spread));
  if (!tuned.has_planes) play_aircraft_sound(level, canister);

  // The strike's target is where the canister lies or, if it is still in the air, where it last bounced or was thrown
  // from.
  const Vec3 mark = level.net(canister).pos.base;
  const std::optional<Vec3> sky = sky_above(level, mark, canister);
  if (sky || !tuned.has_planes) charge_for_support(level, team);
  if (sky) {
    tell_thrower(level, canister, SupportReply::accepted, "Pilot: Target in sight, starting my run.");
  } else {
    tell_thrower(level, canister, SupportReply::no_sky, "Pilot: Aborting, your smoke is under cover.");
    release_plane(level, canister);
    if (!tuned.has_planes) return;
  }

  constexpr Vec3 above_cover{0, 0, 1024};
  const Entity thrower = thrower_of(level, canister);
  fly_passes(level,
             {.bomb = {thrower, team, tuned.bomb.damage, tuned.bomb.radius, Means::air_strike},
              .called_from = level.alive(thrower) ? level.shared(thrower).origin : strike.thrown_from,
              .mark = mark,
              .sky = sky.value_or(mark + above_cover),
              .aborted = !sky},
             strike.passes);
}

// 5. Every pass is laid out now. This draws the side, and then for each pass the angle.
void fly_passes(Level& level, const BombingRun& run, int passes) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  const Vec3 across{run.mark.x - run.called_from.x, run.mark.y - run.called_from.y, 0};
  const Vec3 line_of_sight = across != Vec3{} ? normalized(across) : Vec3{1, 0, 0};
  const float side = level.random().spread() > 0 ? 1 : -1;
  for (int pass = 0; pass < passes; ++pass) {
    const Axes turn = axes_of({0, side * (90 + random_offset(level, tuned.heading_spread)), 0});
    const Vec3 step = (turn.forward * line_of_sight.x - turn.right * line_of_sight.y) * tuned.bomb_spacing;
    const Time start = tuned.first_bomb_delay + pass * tuned.pass_interval;
    const Vec3 first = run.mark - step * (static_cast<float>(tuned.bombs) / 2);
    if (!tuned.has_planes) {
      place_bombs(level, run, first, step, start);
      continue;
    }
    const Time fall_time = std::min(tuned.fall_time, tuned.first_bomb_delay);
    send_plane(level,
               {.bomb = {run.bomb, tuned.direct_damage, fall_time},
                .start = {first.x, first.y, run.sky.z},
                .step = step,
                .interval = tuned.bomb_interval,
                .bombs = tuned.bombs,
                .scatter = tuned.bomb_scatter,
                .time_spread = tuned.time_spread,
                .aborted = run.aborted},
               start - fall_time);
  }
}

// 6. Without a plane, each bomb waits on the ground for its time. This draws for each the time, x and y.
void place_bombs(Level& level, const BombingRun& run, Vec3 first, Vec3 step, Time start) {
  const auto& tuned = figures<AirStrikeFigures>(level);
  Vec3 along = first;
  for (int bomb = 0; bomb < tuned.bombs; ++bomb) {
    const Time delay = random_time(level, start + bomb * tuned.bomb_interval, tuned.time_spread);
    const Vec3 scatter{random_offset(level, tuned.bomb_scatter), random_offset(level, tuned.bomb_scatter), 0};
    drop_bomb(level, run, along + scatter, delay);
    along += step;
  }
}

void drop_bomb(Level& level, const BombingRun& run, Vec3 aim, Time delay) {
  const std::optional<Vec3> ground = ground_below(level, {aim.x, aim.y, run.sky.z});
  const Entity bomb = level.spawn("air strike", ground.value_or(aim));
  if (!level.alive(bomb)) return;
  // The pilot does not bomb what a hill or a building hides.
  if (ground && level.map().trace({.start = *ground, .end = run.sky, .mask = missile_mask}).fraction < 1) {
    return level.free(bomb);
  }
  schedule_bomb(level, bomb, run.bomb, delay);
}

// 7. The canister explodes, and the team has its plane back.
void end_air_strike(Level& level, Entity canister) {
  release_plane(level, canister);
  explode(level, canister);
}

/// This is also the canister's `free` callback, so that one that is lost in the sky does not keep the plane for ever.
void release_plane(Level& level, Entity canister) {
  if (std::exchange(level.get<AirStrike>(canister).under_way, false)) return_plane(level, team_of(level, canister));
}

}  // namespace

void declare_air_strikes(Registry& registry, Edition edition) {
  declare_figures(registry, AirStrikeFigures{.has_planes = edition == Edition::legacy});
  declare_planes(registry);
  registry.add(part<AirStrike>);
  registry.add("air_strike.check", check_air_strike);
  registry.add("air_strike.second_plane", hear_second_plane);
  registry.add("air_strike.call", call_air_strike);
  registry.add("air_strike.end", end_air_strike);
  registry.add("air_strike.release_plane", release_plane);
  registry.add({.name = "air strike",
                .help = "A bomb. In 2.60 it does not fall, but waits unseen where it will explode.",
                .shape = Shape::runtime,
                .parts = {part<TeamOwner>}});
}

}  // namespace gentity::et
