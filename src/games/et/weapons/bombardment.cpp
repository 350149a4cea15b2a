// Where bombs and shells come down, and how they wait there.
#include "engine/level/callbacks.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "games/et/weapons/missile.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<float> highest_sky{.v2_60 = 4096, .legacy = 8192};
constexpr Time seen_for = 50ms;

}  // namespace

std::optional<Vec3> sky_above(const Level& level, Vec3 mark, Entity pass) {
  const Trace up = level.trace({.start = mark, .end = mark + Vec3{0, 0, highest_sky(level)}, .mask = mask::shot}, pass);
  if (up.fraction < 1 && (up.surface_flags & surface::no_impact) == 0) return std::nullopt;
  return up.end;
}

std::optional<Vec3> ground_below(const Level& level, Vec3 release) {
  // The drop must be longer than the look upward that found an open sky.
  const Vec3 lowest = release - Vec3{0, 0, std::max<float>(longest_drop, 2 * highest_sky(level))};
  const Trace drop = level.trace({.start = release, .end = lowest, .mask = missile_mask});
  if (drop.fraction == 1) return std::nullopt;
  return snapped_toward(drop.end, drop.end + drop.plane.normal * 2);
}

void schedule_bomb(Level& level, Entity self, const Bomb& bomb, Time delay) {
  require_et(level);
  launch(level, self,
         {.parent = bomb.caller,
          .clip_mask = resting_missile_mask,
          .splash_damage = bomb.damage,
          .splash_radius = bomb.radius,
          .means = bomb.means,
          .splash_means = bomb.means},
         {.base = level.shared(self).origin});
  level.add<TeamOwner>(self).team = bomb.team;
  level.net(self).weapon = static_cast<std::uint8_t>(Weapon::air_strike);
  level.net(self).team = static_cast<std::uint8_t>(bomb.team);
  level.shared(self).server_flags |= server_flag::no_client;
  level.think(self, appear_and_explode, delay);
}

void appear_and_explode(Level& level, Entity self) {
  std::uint16_t& server_flags = level.shared(self).server_flags;
  server_flags = (server_flags & ~server_flag::no_client) | server_flag::broadcast;
  level.think(self, explode, seen_for);
}

void radio_message(Level& level, Entity subject, Entity caller, std::string_view message) {
  const CallScope aside(level);
  level.log("announce", subject, message);
  if (level.player_state(caller) != nullptr) game_chat(level, caller, message);
}

}  // namespace gentity::et
