// One command being played on a W:ET player, and the steps that only W:ET has.
#pragma once

#include "engine/level/movement/move.hpp"
#include "games/et/movement/player_move.hpp"

namespace gentity::et {

/// A prone player's legs lie this far behind the origin, or one step higher.
inline constexpr Bounds legs_box{{-13.5F, -13.5F, -24}, {13.5F, 13.5F, -14.4F}};
inline constexpr float legs_behind = 32;
inline constexpr Vec3 one_step_up{0, 0, 18};

/// The body is a capsule. A prone player drags a second one, the legs, behind it.
class EtMove final : public Move {
 public:
  EtMove(const CollisionSpace& in_space, PlayerState& of_player, Stance& in_stance, const Command& to_play,
         const EtMoveOptions& with_options);

  [[nodiscard]] Trace sweep(Vec3 from, Vec3 to) const override;
  [[nodiscard]] bool allows_descent(Vec3 from, Vec3 to) const override;
  [[nodiscard]] bool hugs_ground() const override { return stance.prone; }

  [[nodiscard]] Trace sweep_shape(Vec3 from, Vec3 to, const Bounds& box) const;
  /// `from` and `to` are the body's. The legs may ride a step higher if they would get less far than `body_fraction`.
  [[nodiscard]] Trace sweep_legs(Vec3 from, Vec3 to, float body_fraction) const;

  Stance& stance;
  const EtMoveOptions& own_options;
  int fall_damage = 0;
};

/// Turns the view, unless that would swing a prone player's legs into something.
void turn_body(EtMove& move);

/// Lies down, gets up, ducks or stands, and takes that posture's box and view height.
void choose_et_posture(EtMove& move);

/// Moves the eye sideways. A leaning player does not step sideways.
void lean(EtMove& move);

/// If the player holds on to a ladder, this plays the slice's move on it and returns true.
bool climb(EtMove& move, float scale);

}  // namespace gentity::et
