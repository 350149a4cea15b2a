#include "et/weapons/bombing_run.hpp"

#include "et/team.hpp"
#include "et/weapons/bombardment.hpp"
#include "et/weapons/chance.hpp"
#include "et/weapons/missile.hpp"

namespace gentity::et {
namespace {

constexpr int bombs_per_pass = 10;
constexpr float bomb_spacing = 150;
constexpr float bomb_scatter = 75;
/// Degrees by which a pass may be off square.
constexpr float heading_spread = 30;
/// Both the blast's damage and its radius.
constexpr int bomb_strength = 400;

constexpr Time first_bomb = 1000ms;
constexpr Time between_bombs = 100ms;
constexpr Time between_passes = 2000ms;
constexpr Time bomb_time_spread = 50ms;

/// Anticlockwise, seen from above.
Vec3 turned(Vec3 direction, float degrees) {
  const Axes axes = axes_of({0, degrees, 0});
  return axes.forward * direction.x - axes.right * direction.y;
}

Vec3 line_of_sight(const BombingRun& run) {
  const Vec3 across{run.mark.x - run.called_from.x, run.mark.y - run.called_from.y, 0};
  return across != Vec3{} ? normalized(across) : Vec3{1, 0, 0};
}

void drop_bomb(Level& level, const BombingRun& run, Vec3 aim, Time delay) {
  const Trace drop = drop_from(level, {aim.x, aim.y, run.sky.z});
  const bool landed = drop.fraction < 1;
  const Vec3 spot = landed ? drop.end : aim;

  const Entity bomb = level.spawn("air strike", spot);
  if (!level.alive(bomb)) return;
  // The pilot does not bomb what a hill or a building hides.
  if (landed && level.map().trace({.start = spot, .end = run.sky, .mask = missile_mask}).fraction < 1) {
    return level.free(bomb);
  }
  lie_in_wait(level, bomb, {run.caller, run.team, bomb_strength, bomb_strength, Means::air_strike}, delay);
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
  registry.add("bomb.appear", appear_and_explode);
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

}  // namespace gentity::et
