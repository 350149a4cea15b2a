#include "games/et/movement/et_move.hpp"

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/slide.hpp"
#include "engine/level/movement/velocity.hpp"
#include "games/et/player.hpp"
#include "gentity/net_state.hpp"

namespace gentity::et {
namespace {

constexpr Posture prone_posture{{standing_box.mins, {18, 18, 16}}, -8};
constexpr MoveTuning et_tuning{.longest_slice_ms = 50,
                               .standing = {standing_box, standing_view_height},
                               .ducked = {crouched_box, 16},
                               .dead = {crouched_box, -16},
                               .blocks_water_jump = mask::all,
                               .vertical_overbounce = false,
                               .edges_off_planes = true,
                               .whole_steps = true};

constexpr Time between_prone_changes = 750ms;
constexpr Time no_jump_after_rising = 200ms;

constexpr float farthest_lean = 28;
constexpr float lean_out_ms = 200;
constexpr float lean_back_ms = 300;
constexpr Bounds leaning_head{{-8, -8, -7}, {8, 8, 4}};

constexpr float ladder_reach = 48;
constexpr float ladder_pull = 200;
constexpr float ladder_drag = 14;
constexpr float ladder_acceleration = 10;

Axes level_axes(const PlayerState& player) { return axes_of({0, player.view_angles.y, 0}); }

float approach(float value, float goal, float step) {
  return value < goal ? std::min(value + step, goal) : std::max(value - step, goal);
}

bool crouch_fits(const EtMove& move) {
  return !move.sweep_shape(move.player.origin, move.player.origin, crouched_box).all_solid;
}

void try_to_lie_down(EtMove& move) {
  const EtMoveOptions& options = move.own_options;
  if (move.stance.on_ladder || move.result.water_level >= 2 || options.rooted || options.must_stay_up) return;
  if (!crouch_fits(move) || move.sweep_legs(move.player.origin, move.player.origin, 1).all_solid) return;
  move.stance.prone = true;
  move.stance.next_prone_change = move.player.command_time + between_prone_changes;
}

void try_to_get_up(EtMove& move) {
  if (!crouch_fits(move)) return;
  Stance& stance = move.stance;
  stance.prone = stance.crawling = false;
  stance.next_prone_change = move.player.command_time + between_prone_changes;
  stance.next_jump = move.player.command_time + no_jump_after_rising;
  move.set_flag(move_flag::ducked, true);
}

void note_crawling(EtMove& move) {
  constexpr float starts_above = 40;
  constexpr float stops_below = 20;
  const float speed = length(move.player.velocity);
  const bool has_move_keys = move.command.forward != 0 || move.command.right != 0;
  if (has_move_keys ? speed > starts_above : speed < stops_below) move.stance.crawling = has_move_keys;
}

struct Ladder {
  Vec3 normal;
  bool draws_in = false;  ///< The player is in the air, and not yet against it.
};

bool is_ladder(const Trace& hit) { return hit.fraction < 1 && (hit.surface_flags & surface::ladder) != 0; }

std::optional<Ladder> find_ladder(const EtMove& move) {
  const bool walking = move.slice.footing.walking;
  if (move.player.move_type == MoveType::dead || move.stance.prone || (walking && move.command.forward <= 0)) return {};
  const Vec3 origin = move.player.origin;
  const float reach = walking ? 1 : ladder_reach;
  const Trace ahead = move.sweep(origin, origin + level_axes(move.player).forward * reach);
  if (!is_ladder(ahead)) return {};
  if (walking || ahead.fraction * reach <= 1) return Ladder{ahead.plane.normal};

  // The upper body alone must reach it, or a player who has climbed over the top would be pulled back.
  Bounds upper_body = move.result.box;
  upper_body.mins.z = -1;
  if (!is_ladder(move.sweep_shape(origin, origin - ahead.plane.normal * ladder_reach, upper_body))) return {};
  return Ladder{ahead.plane.normal, true};
}

/// Forward climbs at full speed when looking level, not at all at 30 degrees down, and descends below that.
Vec3 ladder_push(EtMove& move, Vec3 normal, float scale) {
  const Vec3 forward = move.view().forward;
  const float rise = std::clamp((forward.z + 0.5F) * 2.5F, -1.0F, 1.0F);
  const Vec3 along = axes_of(angles_of(normal)).right * (dot(normal, forward) < 0 ? -1.0F : 1.0F);
  return along * (0.5F * scale * static_cast<float>(move.command.right)) +
         Vec3{0, 0, 0.9F * rise * scale * static_cast<float>(move.command.forward)};
}

}  // namespace

EtMove::EtMove(const CollisionSpace& in_space, PlayerState& of_player, Stance& in_stance, const Command& to_play,
               const EtMoveOptions& with_options)
    : Move(in_space, of_player, to_play, with_options.shared, et_tuning), stance(in_stance), own_options(with_options) {
  if (stance.prone) result.box = prone_posture.box;
}

Trace EtMove::sweep_shape(Vec3 from, Vec3 to, const Bounds& box) const {
  return space.trace({.start = from, .end = to, .box = box, .mask = options.mask, .capsule = true}, options.pass);
}

Trace EtMove::sweep_legs(Vec3 from, Vec3 to, float body_fraction) const {
  const auto sweep_at = [&](Vec3 offset) {
    const Contents obstacles = options.mask & ~(contents::body | contents::corpse);
    return space.trace(
        {.start = from + offset, .end = to + offset, .box = legs_box, .mask = obstacles, .capsule = true},
        options.pass);
  };
  const Vec3 behind = level_axes(player).forward * -legs_behind;
  const Trace low = sweep_at(behind);
  if (low.fraction >= body_fraction && !low.all_solid) return low;
  const Trace high = sweep_at(behind + one_step_up);
  return !high.start_solid && high.fraction > low.fraction ? high : low;
}

Trace EtMove::sweep(Vec3 from, Vec3 to) const {
  const Trace body = sweep_shape(from, to, result.box);
  if (!stance.prone) return body;
  Trace legs = sweep_legs(from, to, body.fraction);
  if (legs.fraction > body.fraction || (legs.fraction == body.fraction && !legs.start_solid)) return body;
  legs.end = from + (to - from) * legs.fraction;
  return legs;
}

bool EtMove::allows_descent(Vec3 from, Vec3 to) const { return !stance.prone || !sweep_legs(from, to, 0).all_solid; }

void turn_body(EtMove& move) {
  PlayerState& player = move.player;
  const float yaw_before = player.view_angles.y;
  turn_view(player, move.command);
  if (!move.stance.prone || player.view_angles.y == yaw_before) return;
  if (!move.sweep_legs(player.origin, player.origin, 1).all_solid) return;
  player.view_angles.y = yaw_before;
  player.delta_angles[1] = angle_to_short(yaw_before) - move.command.angles[1];
}

void choose_et_posture(EtMove& move) {
  const bool dead = move.player.move_type == MoveType::dead;
  const bool may_change = move.player.command_time > move.stance.next_prone_change;
  const bool asks = move.pressed(button::prone);
  if (!move.stance.prone) {
    if (asks && may_change && move.player.move_type == MoveType::normal) try_to_lie_down(move);
  } else if (dead || move.result.water_level >= 2 || (may_change && (asks || move.command.up > least_jump_key))) {
    try_to_get_up(move);
  }

  if (move.stance.prone) {
    move.set_flag(move_flag::ducked, false);
    note_crawling(move);
    return take_posture(move, prone_posture);
  }
  // The crouch key is ignored on a ladder.
  const std::int8_t up = move.command.up;
  if (move.stance.on_ladder && up < 0) move.command.up = 0;
  choose_posture(move);
  move.command.up = up;
}

void lean(EtMove& move) {
  Command& command = move.command;
  float& offset = move.stance.lean;
  const bool able = command.forward == 0 && command.up <= 0 && !move.stance.prone && !move.own_options.rooted &&
                    (move.player.flags & entity_flag::firing) == 0 && move.player.move_type == MoveType::normal;
  const int side = able ? int{move.pressed(button::lean_right)} - int{move.pressed(button::lean_left)} : 0;
  const float step = farthest_lean * static_cast<float>(move.slice.ms) / (side != 0 ? lean_out_ms : lean_back_ms);
  offset = approach(offset, farthest_lean * static_cast<float>(side), step);
  if (offset == 0) return;

  const Vec3 eye = move.player.origin + Vec3{0, 0, static_cast<float>(move.player.view_height)};
  offset *= move.sweep_shape(eye, eye + level_axes(move.player).right * offset, leaning_head).fraction;
  if (offset != 0) command.right = 0;
}

bool climb(EtMove& move, float scale) {
  if (move.player.move_time != 0) return false;
  const std::optional<Ladder> ladder = find_ladder(move);
  move.stance.on_ladder = ladder.has_value();
  if (!ladder) return false;

  Vec3& velocity = move.player.velocity;
  if (ladder->draws_in) velocity = {-ladder_pull * ladder->normal.x, -ladder_pull * ladder->normal.y, velocity.z};
  const Vec3 push = ladder_push(move, ladder->normal, scale);
  apply_friction(move, ladder_drag);
  if (std::fabs(velocity.x) < 1) velocity.x = 0;
  if (std::fabs(velocity.y) < 1) velocity.y = 0;
  accelerate(move, wish_along(push, 1), ladder_acceleration);
  if (push.z == 0) velocity.z = approach(velocity.z, 0, static_cast<float>(move.player.gravity) * move.slice.seconds);
  step_slide(move, Gravity::off);
  return true;
}

}  // namespace gentity::et
