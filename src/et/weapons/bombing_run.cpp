#include "et/weapons/bombing_run.hpp"

#include "et/team.hpp"
#include "et/weapons/missile.hpp"

namespace gentity::et {
namespace {

constexpr int bombs_per_pass = 10;
constexpr float bomb_spacing = 150;
constexpr float bomb_scatter = 75;
/// Degrees by which a pass may be off square.
constexpr float heading_spread = 30;
constexpr float longest_drop = 8192;
/// Both the blast's damage and its radius.
constexpr int bomb_strength = 400;

constexpr Time first_bomb = 1000ms;
constexpr Time between_bombs = 100ms;
constexpr Time between_passes = 2000ms;
constexpr Time bomb_time_spread = 50ms;
constexpr Time seen_for = 50ms;

float up_to(Level& level, float spread) { return static_cast<float>(level.random().spread() * spread); }

/// Anticlockwise, seen from above.
Vec3 turned(Vec3 direction, float degrees) {
  const Axes axes = axes_of({0, degrees, 0});
  return axes.forward * direction.x - axes.right * direction.y;
}

Vec3 line_of_sight(const BombingRun& run) {
  const Vec3 across{run.mark.x - run.called_from.x, run.mark.y - run.called_from.y, 0};
  return across != Vec3{} ? normalized(across) : Vec3{1, 0, 0};
}

void appear(Level& level, Entity bomb) {
  std::uint16_t& server_flags = level.shared(bomb).server_flags;
  server_flags = (server_flags & ~server_flag::no_client) | server_flag::broadcast;
  level.think(bomb, explode, seen_for);
}

void drop_bomb(Level& level, const BombingRun& run, Vec3 aim, Time delay) {
  const Vec3 release{aim.x, aim.y, run.sky.z};
  const Trace drop = level.trace({.start = release, .end = release - Vec3{0, 0, longest_drop}, .mask = missile_mask});
  const bool landed = drop.fraction < 1;
  const Vec3 spot = landed ? snapped_toward(drop.end, drop.end + drop.plane.normal * 2) : aim;

  const Entity bomb = level.spawn("air strike", spot);
  if (!level.alive(bomb)) return;
  // The pilot does not bomb what a hill or a building hides.
  if (landed && level.map().trace({.start = spot, .end = run.sky, .mask = missile_mask}).fraction < 1) {
    return level.free(bomb);
  }
  launch(level, bomb,
         {.parent = run.caller,
          .clip_mask = resting_missile_mask,
          .splash_damage = bomb_strength,
          .splash_radius = bomb_strength,
          .means = Means::air_strike,
          .splash_means = Means::air_strike},
         {.base = spot});
  level.add<Allegiance>(bomb).team = run.team;
  level.net(bomb).weapon = static_cast<std::uint8_t>(Weapon::air_strike);
  level.shared(bomb).server_flags |= server_flag::no_client;
  level.think(bomb, appear, delay);
}

void fly_pass(Level& level, const BombingRun& run, Vec3 heading, Time start) {
  const Vec3 step = heading * bomb_spacing;
  Vec3 along = run.mark - step * (bombs_per_pass / 2.0F);
  for (int bomb = 0; bomb < bombs_per_pass; ++bomb) {
    const Time delay = give_or_take(level, start + bomb * between_bombs, bomb_time_spread);
    const Vec3 scatter{up_to(level, bomb_scatter), up_to(level, bomb_scatter), 0};
    drop_bomb(level, run, along + scatter, delay);
    along += step;
  }
}

}  // namespace

void declare_bombs(Registry& registry) {
  registry.add("bomb.appear", appear);
  registry.add({.name = "air strike",
                .help = "A bomb. It waits unseen where it will explode.",
                .shape = Shape::runtime,
                .parts = {part<Allegiance>}});
}

void drop_bombs(Level& level, const BombingRun& run) {
  const float side = level.random().spread() > 0 ? 1 : -1;
  for (int pass = 0; pass < run.passes; ++pass) {
    const Vec3 heading = turned(line_of_sight(run), side * (90 + up_to(level, heading_spread)));
    fly_pass(level, run, heading, first_bomb + pass * between_passes);
  }
}

Time give_or_take(Level& level, Time usual, Time spread) {
  // Down, because the original truncates after adding the clock.
  return usual + Time(static_cast<int>(std::floor(level.random().spread() * static_cast<double>(spread.count()))));
}

}  // namespace gentity::et
