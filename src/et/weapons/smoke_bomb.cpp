// A covert ops' smoke screen: thrown like a grenade, it billows once its fuse has burnt down.
#include "et/team.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/missile.hpp"

namespace gentity::et {
namespace {

constexpr Time smoke_tick = 100ms;
constexpr Time smoke_grows_for = 1000ms;
constexpr Time smoke_stops_at = 16s;
constexpr Time smoke_clears_at = 18s;
constexpr int first_smoke_radius = 16;
constexpr int full_smoke_radius = 640;
constexpr int smoke_stopped = -1;

struct Smoke {
  static constexpr std::string_view part_name = "smoke";

  Time starts{};

  void declare(Fields& fields) { fields.state("starts", starts); }
};

/// Clients draw the cloud from the radius in `NetState::frame`. It hides nothing from the server.
void billow(Level& level, Entity self) {
  const Time age = level.now() - level.get<Smoke>(self).starts;
  if (age >= smoke_clears_at) return level.free(self);
  const auto growth = (full_smoke_radius - first_smoke_radius) * std::min(age, smoke_grows_for) / smoke_grows_for;
  level.net(self).frame = age < smoke_stops_at ? first_smoke_radius + static_cast<int>(growth) : smoke_stopped;
  level.think(self, smoke_tick);
}

}  // namespace

void declare_smoke_bombs(Registry& registry) {
  registry.add(part<Smoke>);
  registry.add({.name = "smoke_bomb",
                .help = "A covert ops' smoke screen.",
                .shape = Shape::runtime,
                .parts = {part<Allegiance>},
                .think = billow});
}

void throw_smoke_bomb(Level& level, Entity player, const Launch& toss, Time fuse) {
  const Entity bomb =
      send_off(level, player,
               {.classname = "smoke_bomb",
                .weapon = Weapon::smoke_bomb,
                .missile = {.bounce = Bounce::soft},
                .flight = {.type = TrajectoryType::gravity, .base = toss.from, .delta = toss.velocity}});
  if (!bomb) return;
  level.add<Smoke>(bomb).starts = level.now() + fuse;
  level.think(bomb, fuse);
}

}  // namespace gentity::et
