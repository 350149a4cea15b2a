// One command being played on a W:ET player: what its steps share, and the traces of a body that may have limbs.
#pragma once

#include "engine/level/movement/move.hpp"
#include "games/et/movement/animations.hpp"
#include "games/et/movement/player_move.hpp"

namespace gentity::et {

/// A prone player's legs lie this far behind the origin, or one step higher. A wounded player lies the other way round.
inline constexpr Bounds legs_box{{-13.5F, -13.5F, -24}, {13.5F, 13.5F, -14.4F}};
inline constexpr float legs_behind = 32;
inline constexpr Vec3 one_step_up{0, 0, 18};
inline constexpr Posture prone_posture{{crouched_box.mins, {18, 18, 16}}, -8};

/// A part of a lying player, beside the body.
struct Limb {
  Bounds box;
  float ahead = 0;  ///< Of a prone player's origin, along the view's yaw.

  [[nodiscard]] Vec3 offset(float yaw) const { return axes_of({0, yaw, 0}, Arithmetic::plain).forward * ahead; }
};
inline constexpr Limb legs_limb{legs_box, -legs_behind};
inline constexpr Limb head_limb{{{-6, -6, -12}, {6, 6, 0}}, 24};

/// The body is a capsule. A lying player drags others with it: the legs, and under `legacy` the head.
class EtMove final : public Move {
 public:
  EtMove(const CollisionSpace& in_space, PlayerState& of_player, Stance& in_stance, HeldWeapon& with_weapon,
         const Command& to_play, const EtMoveOptions& with_options);

  [[nodiscard]] Trace sweep(Vec3 from, Vec3 to) const override;
  [[nodiscard]] Trace sweep_descent(Vec3 from, Vec3 to) const override;
  [[nodiscard]] bool allows_descent(Vec3 from, Vec3 to) const override;
  [[nodiscard]] bool hugs_ground() const override { return stance.prone; }

  [[nodiscard]] Trace sweep_shape(Vec3 from, Vec3 to, const Bounds& box) const {
    return sweep_against(from, to, box, options.mask);
  }
  [[nodiscard]] Trace sweep_against(Vec3 from, Vec3 to, const Bounds& box, Contents obstacles) const;
  /// `from` and `to` are the body's. The limb may ride a step higher if it would get less far than `body_fraction`.
  [[nodiscard]] Trace sweep_limb(const Limb& limb, Vec3 from, Vec3 to, float body_fraction) const;

  [[nodiscard]] const Grip& grip() const { return held.grip; }
  [[nodiscard]] bool is_wounded() const { return player.move_type == MoveType::dead; }
  [[nodiscard]] bool is_mounted() const { return grip().mount != Mount::none; }
  [[nodiscard]] bool on_emplaced_gun() const { return is_mounted() && grip().mount != Mount::vehicle; }
  /// Whether a forward or a sideways key is down.
  [[nodiscard]] bool pushes() const { return command.forward != 0 || command.right != 0; }
  /// How long ago the player last lay down or got up.
  [[nodiscard]] Time since_prone_change() const;
  [[nodiscard]] Time between_prone_changes() const;
  /// `bit` is one of `MoveSettings::prone_delay`.
  [[nodiscard]] bool has_prone_rule(int bit) const;
  /// Whether `g_pronedelay` still keeps the aim of a player who has lain down from settling.
  [[nodiscard]] bool is_settling_prone() const;

  /// The view's forward vector as this slice's move has left it: a walk lays it into the ground, and a fall levels it.
  [[nodiscard]] Vec3 forward() const;
  /// Makes one of the view's angles stay as it now is, until the mouse moves again.
  void hold_view(int angle);
  /// The caller chooses the prone form of an action, with `in_posture`.
  void act(Action action, Playing playing = Playing::started);
  void show_activity(Activity activity);

  Stance& stance;
  HeldWeapon& held;
  const EtMoveOptions& own_options;
  const MoveRules& rules;
  AnimationCues cues;  ///< As they were when the slice began.
  int fall_damage = 0;

  /// For `forward`.
  struct Heading {
    Vec3 angles;
    bool levelled = false;
    std::optional<Vec3> ground_normal;
  };
  Heading heading;

 private:
  [[nodiscard]] bool has_limbs() const;
};

}  // namespace gentity::et
