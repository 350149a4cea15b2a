#include "games/et/movement/et_move.hpp"

#include "engine/level/movement/velocity.hpp"
#include "games/et/player.hpp"

namespace gentity::et {
namespace {

constexpr MoveTuning tuning_for(const MoveRules& rules) {
  return {.longest_slice_ms = 50,
          .standing = {standing_box, standing_view_height},
          .ducked = {crouched_box, crouched_view_height},
          .dead = {rules.has_head ? prone_posture.box : crouched_box, wounded_view_height},
          .blocks_water_jump = mask::all,
          .vertical_overbounce = false,
          .edges_off_planes = true,
          .whole_steps = true,
          .jump_event = !rules.silent_jump,
          .landing_keeps_timer = rules.predicts_hard_landing,
          .arithmetic = Arithmetic::plain};
}

constexpr PerEdition<MoveTuning> move_tunings{tuning_for(move_rules.v2_60), tuning_for(move_rules.legacy)};

/// A `body_fraction` that every trace falls short of, so that a blocked limb is always tried a step higher.
constexpr float whole_way = 1;

}  // namespace

EtMove::EtMove(const CollisionSpace& in_space, PlayerState& of_player, Stance& in_stance, HeldWeapon& with_weapon,
               const Command& to_play, const EtMoveOptions& with_options)
    : Move(in_space, of_player, to_play, with_options.shared, move_tunings(with_options.edition)),
      stance(in_stance),
      held(with_weapon),
      own_options(with_options),
      rules(move_rules(with_options.edition)) {
  if (stance.prone) result.box = prone_posture.box;
  quick_view = !own_options.animated;
}

Trace EtMove::sweep_against(Vec3 from, Vec3 to, const Bounds& box, Contents obstacles) const {
  const Sweep path{.start = from, .end = to, .box = box, .mask = obstacles, .capsule = true};
  if (player.move_type != MoveType::spectator || !rules.spectators_pass_doors) return space.trace(path, options.pass);
  return space.world().trace(path);
}

Trace EtMove::sweep_limb(const Limb& limb, Vec3 from, Vec3 to, float body_fraction) const {
  const auto sweep_at = [&](Vec3 offset) {
    return sweep_against(from + offset, to + offset, limb.box, options.mask & ~(contents::body | contents::corpse));
  };
  const Vec3 offset = limb.offset(player.view_angles.y) * (is_wounded() && !stance.prone ? -1.0F : 1.0F);
  const Trace low = sweep_at(offset);
  if (is_wounded() && rules.has_head && low.start_solid) {
    stance.limbs_stuck = true;
    return low;
  }
  if (low.fraction >= body_fraction && !low.all_solid) return low;
  const Trace high = sweep_at(offset + one_step_up);
  return !high.start_solid && !high.all_solid && high.fraction > low.fraction ? high : low;
}

bool EtMove::has_limbs() const { return is_wounded() && rules.has_head ? !stance.limbs_stuck : stance.prone; }

Trace EtMove::sweep(Vec3 from, Vec3 to) const {
  Trace whole = sweep_shape(from, to, result.box);
  if (!has_limbs()) return whole;
  const auto include = [&](const Limb& limb) {
    const Trace part = sweep_limb(limb, from, to, whole.fraction);
    if (part.fraction >= whole.fraction && !part.start_solid && !part.all_solid) return;
    whole = part;
    whole.end = from + (to - from) * part.fraction;
  };
  include(legs_limb);
  if (rules.has_head) include(head_limb);
  return whole;
}

Trace EtMove::sweep_descent(Vec3 from, Vec3 to) const {
  return rules.has_head ? sweep_shape(from, to, result.box) : sweep(from, to);
}

bool EtMove::allows_descent(Vec3 from, Vec3 to) const {
  if (!stance.prone) return true;
  if (!rules.has_head) return !sweep_limb(legs_limb, from, to, 0).all_solid;
  return sweep_limb(legs_limb, from, to, whole_way).fraction == 1 &&
         sweep_limb(head_limb, from, to, whole_way).fraction == 1;
}

bool EtMove::has_prone_rule(int bit) const {
  return own_options.edition == Edition::legacy && (own_options.settings.prone_delay & bit) != 0;
}

Time EtMove::between_prone_changes() const { return has_prone_rule(MoveSettings::slow_prone) ? 1750ms : 750ms; }

Time EtMove::since_prone_change() const {
  return player.command_time - (stance.next_prone_change - between_prone_changes());
}

bool EtMove::is_settling_prone() const {
  return stance.prone && has_prone_rule(MoveSettings::slow_prone) && since_prone_change() < 1000ms;
}

Vec3 EtMove::forward() const {
  Vec3 ahead = axes_of(heading.angles, tuning.arithmetic).forward;
  if (!heading.levelled) return ahead;
  ahead.z = 0;
  return normalized(heading.ground_normal ? clipped(ahead, *heading.ground_normal, tuning.arithmetic) : ahead);
}

void EtMove::hold_view(int angle) {
  player.delta_angles.at(angle) = angle_to_short(player.view_angles[angle]) - command.angles.at(angle);
}

void EtMove::act(Action action, Playing playing) {
  cues.cooking = grip().cooking;
  if (own_options.animated) play_action(player, stance, cues, action, playing);
}

void EtMove::show_activity(Activity activity) {
  cues.cooking = grip().cooking;
  if (own_options.animated) play_activity(player, stance, cues, activity);
}

}  // namespace gentity::et
