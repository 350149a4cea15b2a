#include "games/et/pushing.hpp"

#include "engine/level/client.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/teams.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/movement/et_move.hpp"
#include "games/et/player.hpp"
#include "games/et/script/scripted_motion.hpp"

namespace gentity::et {
namespace {

/// A corpse's position is tested this much higher than it lies.
constexpr Vec3 corpse_lift{0, 0, 4};

/// As in a player's own move, the legs may lie a step higher, and pass through other players.
Trace test_legs(const Level& level, Entity player, const Sweep& body) {
  const Contents obstacles = body.mask & ~contents::body;
  const auto test_at = [&](Vec3 at) { return level.trace({at, at, legs_box, obstacles, true}, player); };
  const Vec3 behind = body.start - axes_of({0, player_state_of(level, player).view_angles.y, 0}).forward * legs_behind;
  const Trace low = test_at(behind);
  return low.start_solid && !test_at(behind + one_step_up).start_solid ? Trace{} : low;
}

}  // namespace

void unlink_rotating_slaves(Level& level) {
  for (const Entity entity : level.entities()) {
    if (!is_team_slave(level, entity) || level.classname(entity) != "func_rotating") continue;
    level.add<KeptUnlinked>(entity);
    level.unlink(entity);
  }
}

bool can_be_pushed(const Level& level, Entity entity) {
  const PlayerState* player = level.player_state(entity);
  if (player == nullptr) return true;
  const auto* motion = level.find<SplineState>(entity);
  return player->move_type != MoveType::noclip && (motion == nullptr || !level.alive(motion->parent));
}

bool turns_with_mover(const Level& level, Entity player) {
  constexpr PerEdition<bool> turns_every_rider{.v2_60 = false, .legacy = true};
  return turns_every_rider(level) || is_prone(level, player) || weapon_in_hand(level, player) == Weapon::set_mortar;
}

Trace test_position(const Level& level, Entity entity, Sweep box) {
  if ((level.shared(entity).contents & contents::corpse) != 0 && level.health(entity) <= 0) {
    box.end = box.start += corpse_lift;
    return level.trace(box, entity);
  }
  const Trace body = level.trace(box, entity);
  return body.start_solid || !is_prone(level, entity) ? body : test_legs(level, entity, box);
}

bool run_over(Level& level, Entity missile) {
  const auto* charge = level.find<Charge>(missile);
  const bool is_mine = net_of(level, missile).weapon == static_cast<std::uint8_t>(Weapon::landmine);
  if (charge == nullptr || !charge->armed_at || !is_mine) return false;
  blow_up_charge(level, missile);
  return true;
}

}  // namespace gentity::et
