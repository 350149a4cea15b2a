// A covert ops' smoke screen: thrown like a grenade, it billows once its fuse has burnt down.
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {
namespace {

constexpr Time smoke_tick = 100ms;
constexpr int first_smoke_radius = 16;
constexpr int smoke_stopped = -1;

struct SmokeFigures {
  static constexpr std::string_view figures_name = "smoke_bomb";

  int radius = 640;
  Time growth_time = 1000ms;
  Time duration = 16s;
  Time clearing_time = 2s;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::smoke_bomb));
    list.add("radius", radius, "The radius of the cloud.", {first_smoke_radius, 30'000});
    list.add("growth_time", growth_time, "How long the cloud takes to reach it, in ms.", {.least = 1});
    list.add("duration", duration, "How long it gives off smoke, in ms.");
    list.add("clearing_time", clearing_time, "How long it lies there afterwards, in ms.");
  }
};

constexpr PerEdition<bool> frame_shows_radius{.v2_60 = true, .legacy = false};

struct Smoke {
  static constexpr std::string_view part_name = "smoke";

  Time starts{};

  void declare(Fields& fields) { fields.state("starts", starts); }
};

/// Clients draw the cloud from its radius, which under 2.60 `NetState::frame` has too.
/// It hides nothing from the server.
void smoke_think(Level& level, Entity self) {
  const auto& tuned = figures<SmokeFigures>(level);
  const Time age = level.now() - level.get<Smoke>(self).starts;
  if (age >= tuned.duration + tuned.clearing_time) return level.free(self);
  const auto growth = (tuned.radius - first_smoke_radius) * std::min(age, tuned.growth_time) / tuned.growth_time;
  const int radius = age < tuned.duration ? first_smoke_radius + static_cast<int>(growth) : smoke_stopped;
  level.add<NetExtras>(self).effect1 = radius;
  if (frame_shows_radius(level)) level.net(self).frame = radius;
  level.think(self, smoke_tick);
}

}  // namespace

void declare_smoke_bombs(Registry& registry) {
  declare_figures<SmokeFigures>(registry);
  registry.add(part<Smoke>);
  registry.add({.name = "smoke_bomb",
                .help = "A covert ops' smoke screen.",
                .shape = Shape::runtime,
                .parts = {part<TeamOwner>},
                .think = smoke_think});
}

Entity throw_smoke_bomb(Level& level, Entity player, const ThrowStart& toss, Time fuse) {
  const Entity bomb =
      launch_missile(level, player,
                     {.classname = "smoke_bomb",
                      .weapon = Weapon::smoke_bomb,
                      .missile = {.bounce = Bounce::soft},
                      .flight = {.type = TrajectoryType::gravity, .base = toss.from, .delta = toss.velocity},
                      .lobbed = all_throws_are_lobbed(level)});
  if (!bomb) return {};
  level.add<Smoke>(bomb).starts = level.now() + fuse;
  level.think(bomb, fuse);
  return bomb;
}

}  // namespace gentity::et
