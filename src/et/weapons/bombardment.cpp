#include "et/weapons/bombardment.hpp"

#include "et/team.hpp"
#include "et/weapons/missile.hpp"
#include "game/callbacks.hpp"

namespace gentity::et {
namespace {

constexpr float highest_sky = 4096;
constexpr float longest_drop = 8192;
constexpr Time seen_for = 50ms;

}  // namespace

std::optional<Vec3> sky_above(const Level& level, Vec3 mark, Entity pass) {
  const Trace up = level.trace({.start = mark, .end = mark + Vec3{0, 0, highest_sky}, .mask = mask::shot}, pass);
  if (up.fraction < 1 && (up.surface_flags & surface::no_impact) == 0) return std::nullopt;
  return up.end;
}

Trace drop_from(const Level& level, Vec3 release) {
  Trace drop = level.trace({.start = release, .end = release - Vec3{0, 0, longest_drop}, .mask = missile_mask});
  drop.end = snapped_toward(drop.end, drop.end + drop.plane.normal * 2);
  return drop;
}

void lie_in_wait(Level& level, Entity self, const Ordnance& ordnance, Time delay) {
  launch(level, self,
         {.parent = ordnance.caller,
          .clip_mask = resting_missile_mask,
          .splash_damage = ordnance.damage,
          .splash_radius = ordnance.radius,
          .means = ordnance.means,
          .splash_means = ordnance.means},
         {.base = level.shared(self).origin});
  level.add<Allegiance>(self).team = ordnance.team;
  level.net(self).weapon = static_cast<std::uint8_t>(Weapon::air_strike);
  level.shared(self).server_flags |= server_flag::no_client;
  level.think(self, appear_and_explode, delay);
}

void appear_and_explode(Level& level, Entity self) {
  std::uint16_t& server_flags = level.shared(self).server_flags;
  server_flags = (server_flags & ~server_flag::no_client) | server_flag::broadcast;
  level.think(self, explode, seen_for);
}

void radio(Level& level, Entity subject, Entity caller, std::string_view message) {
  const Nested aside(level.state());
  level.log("announce", subject, message);
  if (const PlayerState* listener = level.player_state(caller)) {
    outbox_of(level).send(listener->client, "chat " + quoted_argument(message));
  }
}

}  // namespace gentity::et
