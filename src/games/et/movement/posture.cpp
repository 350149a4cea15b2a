// Standing, crouching and lying prone.
#include <cstdlib>

#include "engine/level/movement/controls.hpp"
#include "engine/level/movement/slide.hpp"
#include "games/et/movement/steps.hpp"

namespace gentity::et {
namespace {

constexpr Time no_jump_after_rising = 200ms;

bool crouch_fits(const EtMove& move) {
  return !move.sweep_shape(move.player.origin, move.player.origin, crouched_box).all_solid;
}

bool is_entirely_clear(const Trace& trace) { return trace.fraction == 1 && !trace.start_solid && !trace.all_solid; }

/// Moves a player who is lying down away from what a limb has met, and returns whether there is room then.
bool push_clear(EtMove& move, const Trace& blocked, Vec3 goal, bool by_legs) {
  Vec3& origin = move.player.origin;
  const Vec3 start = origin;
  step_slide(move, Gravity::off);
  if (is_entirely_clear(move.sweep(origin, by_legs ? blocked.end : origin))) return true;
  origin = start + (blocked.end - goal);
  step_slide(move, Gravity::off);
  if (is_entirely_clear(move.sweep(origin, origin))) return true;
  origin = start;
  return false;
}

/// Call this with `Stance::prone` set, so that traces have the limbs.
bool make_room_to_lie(EtMove& move) {
  const Vec3 origin = move.player.origin;
  if (!move.rules.has_head) return crouch_fits(move) && !move.sweep_limb(legs_limb, origin, origin, 1).all_solid;
  move.result.box = crouched_box;
  for (const Limb* limb : {&legs_limb, &head_limb}) {
    const Vec3 goal = origin + limb->offset(move.player.view_angles.y);
    const Trace reach = move.sweep_shape(origin, goal, limb->box);
    if (!is_entirely_clear(reach)) return push_clear(move, reach, goal, limb == &legs_limb);
  }
  return true;
}

bool may_lie_down(const EtMove& move) {
  const Grip& grip = move.grip();
  if (move.stance.on_ladder || move.is_mounted() || grip.bars_prone || grip.set_mortar) return false;
  if (move.has_prone_rule(MoveSettings::no_prone_after_jump) && move.player.command_time < move.stance.next_jump) {
    return false;
  }
  return move.result.water_level < 2 && move.player.move_type == MoveType::normal;
}

void try_to_lie_down(EtMove& move) {
  Stance& stance = move.stance;
  stance.prone = true;
  stance.prone = make_room_to_lie(move);
  if (!stance.prone) return;
  move.set_flag(move_flag::ducked, true);
  stance.next_prone_change = move.player.command_time + move.between_prone_changes();
}

void try_to_get_up(EtMove& move) {
  if (!crouch_fits(move)) return;
  Stance& stance = move.stance;
  stance.prone = stance.crawling = false;
  stance.next_prone_change = move.player.command_time + move.between_prone_changes();
  stance.next_jump = move.player.command_time + no_jump_after_rising;
  stance.lying_down_left_ms = lying_down_ms;
  move.set_flag(move_flag::ducked, true);
}

void note_crawling(EtMove& move) {
  constexpr int least_keys = 10;
  constexpr float starts_above = 40;
  constexpr float stops_below = 20;
  const float speed = length(move.player.velocity);
  const bool has_move_keys = std::abs(move.command.forward) + std::abs(move.command.right) > least_keys;
  if (has_move_keys ? speed > starts_above : speed < stops_below) move.stance.crawling = has_move_keys;
}

void duck_or_stand(EtMove& move) {
  const std::int8_t up = move.command.up;
  if (up < 0 && (move.stance.on_ladder || move.grip().mount == Mount::vehicle)) move.command.up = 0;
  if (move.grip().set_mortar && move.rules.mortar_ducks) move.command.up = -1;
  choose_posture(move);
  move.command.up = up;

  int& left = move.stance.lying_down_left_ms;
  if (!move.flagged(move_flag::ducked) || move.flagged(move_flag::respawned)) {
    left = lying_down_ms;
  } else if (left > 0) {
    left -= move.slice.ms;
  }
}

}  // namespace

void choose_et_posture(EtMove& move) {
  const Command& command = move.command;
  const bool may_change = move.player.command_time > move.stance.next_prone_change;
  if (!move.stance.prone) {
    const bool taps = command.double_tap == DoubleTap::forward && move.flagged(move_flag::ducked);
    if ((move.pressed(button::prone) || taps) && may_change && may_lie_down(move)) try_to_lie_down(move);
  } else {
    const bool asks =
        move.pressed(button::prone) || command.up > least_jump_key || command.double_tap == DoubleTap::back;
    const bool must = move.is_wounded() || move.is_mounted() || move.result.water_level >= 2;
    if (must || (asks && may_change)) try_to_get_up(move);
  }

  if (!move.stance.prone) return duck_or_stand(move);
  note_crawling(move);
  take_posture(move, prone_posture);
}

bool lies_flat(const EtMove& move) {
  return move.stance.prone && move.since_prone_change() > Time(move.stance.lying_down_left_ms);
}

}  // namespace gentity::et
