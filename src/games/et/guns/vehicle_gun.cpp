// The gun of a `script_mover`, whose gunner rides along. It has no think: its cooling is computed when it is next
// mounted.
#include "engine/level/client.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/gun.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/player.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripted_motion.hpp"
#include "games/et/shown/appearance.hpp"
#include "games/et/shown/attachments.hpp"
#include "gentity/et/deeds.hpp"

namespace gentity::et {
namespace {

constexpr GunArcs turret{.up = 50, .down = 14};
constexpr Time cooling_step = 100ms;
/// Any gun is cold after this long.
constexpr Time longest_cooling = 60s;
constexpr Vec3 above_seat{3.3F, -2.5F, 31};

/// Where a gunner may get off, as offsets forward and to the right of the vehicle, in the order in which they are
/// tried.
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

bool can_mount_vehicle(const Level& level, Entity entity, Entity player) {
  if (!is_vehicle_with_gun(level, entity) || !is_in_service(level, entity)) return false;
  const auto* gun = level.find<Gun>(entity);
  if (gun != nullptr && level.alive(gun->gunner)) return false;
  return round_of(level).tanks_can_be_entered && !is_about_to_fire(level, player);
}

bool mount_vehicle(Level& level, Entity self, Entity player) {
  if (!can_mount_vehicle(level, self, player)) return false;
  auto& gun = level.add<Gun>(self);
  gun.kind = GunKind::vehicle;
  gun.arcs = turret;

  log_done_by(level, "mount", self, player);
  raise_event(level, self, ScriptEvent::mg42, "mount");
  if (!is_in_service(level, self) || !is_standing(level, player)) return true;
  gun.cool(level, static_cast<int>(std::min(level.now() - gun.left_at, longest_cooling) / cooling_step), cooling_step);
  take_over(level, self, player);
  level.get<Gunner>(player).seated = true;
  seat_player(level, player, seat_of(level, self));
  if (const Entity bearer = shown_gun_bearer(level, self)) publish_attachment(level, player, bearer, "tag_player");
  raise_deed(level, DeedKind::mount, player, self);
  return true;
}

bool climb_down(Level& level, Entity self, Entity player) {
  const Axes axes = axes_of({0, level.shared(self).angles.y, 0});
  const Vec3 seat = player_state_of(level, player).origin;
  const Bounds& body = level.shared(player).box;
  for (const auto& [forward, right] : exits) {
    const Vec3 spot = seat + axes.forward * forward + axes.right * right;
    // As in the original, neither a wall on the way nor a player at the spot is a hindrance. The trace passes nobody,
    // since passing the gunner would pass their vehicle too.
    if (level.trace({.start = spot, .end = spot, .box = body, .mask = mask::solid}).start_solid) continue;
    seat_player(level, player, spot);
    player_state_of(level, player).flags ^= entity_flag::teleport;
    leave_vehicle(level, player);
    return true;
  }
  return false;
}

void step_off_vehicle(Level& level, Entity self, Entity player) {
  if (round_of(level).tanks_can_be_left) climb_down(level, self, player);
}

void carry_gunners(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const auto* gunner = level.find<Gunner>(player);
    if (gunner == nullptr || !gunner->gun) return;
    if (level.alive(gunner->gun) && !rides_vehicle(level, player)) return;
    if (!is_in_service(level, gunner->gun) || !is_standing(level, player)) return dismount(level, player);
    seat_player(level, player, seat_of(level, gunner->gun));
  });
}

}  // namespace gentity::et
