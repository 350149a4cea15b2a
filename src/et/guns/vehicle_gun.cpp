// The gun of a `script_mover`. Its gunner rides along, and it cools without thinking: the next gunner works out how
// far.
#include "et/entity_state.hpp"
#include "et/guns/gun.hpp"
#include "et/objectives/notice.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/course.hpp"
#include "et/script/events.hpp"
#include "et/script/script_mover.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

constexpr Arcs turret{.up = 50, .down = 14};
constexpr Time cooling_step = 100ms;
/// Enough to cool any gun.
constexpr Time longest_cooling = 60s;
constexpr Vec3 above_seat{3.3F, -2.5F, 31};

/// Forward and to the right of the vehicle, in the order in which they are tried.
constexpr std::array<std::array<float, 2>, 4> exits{{{0, -128}, {0, 128}, {-224, 0}, {224, 0}}};

Vec3 seat_of(const Level& level, Entity self) {
  const std::string& carrier_name = level.get<ScriptMover>(self).gun_carrier;
  const std::vector<Entity> named = carrier_name.empty() ? std::vector<Entity>() : level.named(carrier_name);
  const Entity carrier = named.empty() ? self : named.front();
  return tag_position(level, carrier, "tag_player").value_or(level.shared(carrier).origin) + above_seat;
}

bool is_in_service(const Level& level, Entity self) {
  return level.alive(self) && level.health(self) > 0 && is_in_play(level, self);
}

}  // namespace

bool mount_vehicle(Level& level, Entity self, Entity player) {
  auto& gun = level.add<Gun>(self);
  gun.kind = GunKind::vehicle;
  gun.arcs = turret;
  if (!is_in_service(level, self) || level.alive(gun.gunner)) return false;
  if (!round_of(level).tanks_can_be_entered || is_about_to_fire(level, player)) return false;

  log_deed(level, "mount", self, player);
  raise_event(level, self, ScriptEvent::mg42, "mount");
  if (!is_in_service(level, self) || !is_standing(level, player)) return true;
  gun.cool(static_cast<int>(std::min(level.now() - gun.left_at, longest_cooling) / cooling_step), cooling_step);
  take_over(level, self, player);
  level.get<Gunner>(player).seated = true;
  move_gunner(level, player, seat_of(level, self));
  return true;
}

bool climb_down(Level& level, Entity self, Entity player) {
  const Axes axes = axes_of({0, level.shared(self).angles.y, 0});
  const Vec3 seat = player_state_of(level, player).origin;
  const Bounds& body = level.shared(player).box;
  for (const auto& [forward, right] : exits) {
    const Vec3 spot = seat + axes.forward * forward + axes.right * right;
    // The way there must not lead through a wall, and the spot itself must be clear of the vehicle too.
    if (level.trace({.start = seat, .end = spot, .mask = mask::dead_solid}, player).fraction < 1) continue;
    if (!fits_at(level, player, spot) || level.state().space.in_contact(body + spot, level.shared(self))) continue;
    move_gunner(level, player, spot);
    player_state_of(level, player).flags ^= entity_flag::teleport;
    leave_vehicle(level, player);
    return true;
  }
  return false;
}

void carry_gunners(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const auto* gunner = level.find<Gunner>(player);
    if (gunner == nullptr || !gunner->gun) return;
    if (level.alive(gunner->gun) && !rides_vehicle(level, player)) return;
    if (!is_in_service(level, gunner->gun) || !is_standing(level, player)) return dismount(level, player);
    move_gunner(level, player, seat_of(level, gunner->gun));
  });
}

}  // namespace gentity::et
