// Where a player looks from and to: the limits of the view, and leaning.
#include <cmath>

#include "engine/level/movement/controls.hpp"
#include "games/et/movement/steps.hpp"
#include "gentity/net_state.hpp"

namespace gentity::et {
namespace {

constexpr int pitch_axis = 0;
constexpr int yaw_axis = 1;

constexpr float prone_pitch_arc = 40;
constexpr float bipod_arc = 20;

constexpr float farthest_lean = 28;
constexpr float lean_out_ms = 200;
constexpr float lean_back_ms = 300;
constexpr Bounds leaning_head{{-8, -8, -7}, {8, 8, 4}};

void set_angle(EtMove& move, int which, float degrees) {
  move.player.view_angles[which] = degrees;
  move.hold_view(which);
}

/// Limits the turn from the last slice's angle, which goes the short way round.
void limit_turn(EtMove& move, int which, float before, std::optional<float> speed) {
  if (!speed) return;
  float wanted = move.player.view_angles[which];
  if (wanted - before > 180) wanted -= 360;
  if (wanted - before < -180) wanted += 360;
  const float most = *speed * move.slice.seconds;
  if (std::fabs(wanted - before) > most) set_angle(move, which, wanted > before ? before + most : before - most);
}

void limit_angle(EtMove& move, int which, float centre, float below, float above) {
  float away = move.player.view_angles[which] - centre;
  if (away > 180) away -= 360;
  if (away < -180) away += 360;
  if (away > above) set_angle(move, which, wrapped(centre + above));
  if (away < -below) set_angle(move, which, wrapped(centre - below));
}

void limit_aim(EtMove& move, Vec3 before) {
  const AimLimits& limits = move.grip().limits;
  limit_turn(move, yaw_axis, before.y, limits.yaw_speed);
  limit_turn(move, pitch_axis, before.x, limits.pitch_speed);
  Vec3 centre{wrapped(limits.centre.x), wrapped(limits.centre.y), 0};
  if (move.grip().set_mortar) centre = limits.centre;
  if (move.grip().mount == Mount::vehicle) {
    // A gun that is turned across a tilted vehicle lies level.
    centre.x *= axes_of({0, wrapped(limits.centre.y - move.player.view_angles.y), 0}).forward.x;
  }
  limit_angle(move, pitch_axis, centre.x, limits.up, limits.down);
  if (limits.sideways) limit_angle(move, yaw_axis, centre.y, *limits.sideways, *limits.sideways);
}

/// Swings the legs and the head round. Returns false if they meet something that the body cannot be pushed clear of.
bool swing_limbs(EtMove& move, float yaw_before) {
  Vec3& origin = move.player.origin;
  if (!move.rules.has_head) return !move.sweep_limb(legs_limb, origin, origin, 1).all_solid;
  for (const Limb& limb : {legs_limb, head_limb}) {
    const Vec3 from = origin + limb.offset(yaw_before);
    const Vec3 to = origin + limb.offset(move.player.view_angles.y);
    const Trace swing = move.sweep_shape(from, to, limb.box);
    if (swing.fraction == 1) continue;
    const Vec3 motion = abs(to - from);
    const Vec3 clear = origin + Vec3{motion.x * swing.plane.normal.x, motion.y * swing.plane.normal.y, 0};
    if (move.sweep(clear, clear).fraction != 1) return false;
    origin = clear;
    break;
  }
  return true;
}

void limit_prone_view(EtMove& move, float yaw_before) {
  PlayerState& player = move.player;
  const Grip& grip = move.grip();
  const int unlimited_delta = player.delta_angles[yaw_axis];
  if (grip.set_machine_gun) limit_angle(move, yaw_axis, grip.set_up_angles.y, bipod_arc, bipod_arc);
  const float pitch_arc = grip.set_machine_gun ? bipod_arc : prone_pitch_arc;
  limit_angle(move, pitch_axis, grip.set_up_angles.x, pitch_arc, pitch_arc);

  if (player.view_angles.y == yaw_before) return;
  if (!swing_limbs(move, yaw_before)) return set_angle(move, yaw_axis, yaw_before);
  player.delta_angles[yaw_axis] = unlimited_delta;  // As in the original, which limits the yaw anew in the next slice.
}

/// -1 for left, 1 for right, and 0 for none.
int side_of_lean(const EtMove& move) {
  const Grip& grip = move.grip();
  const bool still = move.command.forward == 0 && move.command.up <= 0;
  const bool barred = move.stance.prone || move.is_mounted() || grip.set_mortar || grip.bars_lean ||
                      (move.player.flags & entity_flag::firing) != 0;
  if (barred || (!still && move.player.move_type != MoveType::spectator)) return 0;
  return int{move.pressed(button::lean_right)} - int{move.pressed(button::lean_left)};
}

}  // namespace

void turn_body(EtMove& move) {
  PlayerState& player = move.player;
  if (move.flagged(locked_flag) || player.move_type == MoveType::intermission) {
    for (int which = 0; which < 3 && move.rules.locked_view_discards; ++which) move.hold_view(which);
    return;
  }
  if (player.health <= 0 && player.move_type != MoveType::spectator) {
    player.dead_yaw = static_cast<std::int16_t>(move.command.angles[yaw_axis] + player.delta_angles[yaw_axis]);
    return;
  }

  const Vec3 before = player.view_angles;
  turn_view(player, move.command);
  if (move.is_mounted() || move.grip().set_mortar) {
    limit_aim(move, before);
  } else if (move.stance.prone) {
    limit_prone_view(move, before.y);
  }
}

void lean(EtMove& move) {
  Stance& stance = move.stance;
  const int side = side_of_lean(move);
  stance.lean_sides = side == 0 ? 0 : stance.lean_sides | (side < 0 ? leans_left : leans_right);
  if (side == 0 && stance.lean == 0) return;
  const float step = static_cast<float>(move.slice.ms) / (side != 0 ? lean_out_ms : lean_back_ms) * farthest_lean;
  stance.lean = approach(stance.lean, farthest_lean * static_cast<float>(side), step);

  if (stance.lean != 0 && (side != 0 || move.rules.traces_lean_back)) {
    const PlayerState& player = move.player;
    const Vec3 eye = player.origin + Vec3{0, 0, static_cast<float>(player.view_height)};
    const Vec3 right = axes_of(player.view_angles + Vec3{0, 0, stance.lean / 2}, move.tuning.arithmetic).right;
    stance.lean *= move.sweep_against(eye, eye + right * stance.lean, leaning_head, mask::player_solid).fraction;
  }
  if (stance.lean != 0 && move.player.move_type != MoveType::spectator) move.command.right = 0;
}

}  // namespace gentity::et
