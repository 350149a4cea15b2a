// Turns a bot's view as a hand on a mouse would, and pulls the trigger.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

/// The point of the intent's enemy that a shot should meet now; nothing if there is no enemy that the bot knows of.
std::optional<Vec3> enemy_place(const Turn& turn, const Intent& intent);

class Aim {
 public:
  struct Result {
    Vec3 angles;
    bool is_aimed = false;  ///< At what the pace or the intent asks for.
    bool fires = false;
  };

  Result update(const Turn& turn, const Intent& intent, const nav::Pace& pace);

 private:
  Result shoot(const Turn& turn, const Intent& intent, Vec3 place);
  [[nodiscard]] Vec3 point_to_hit(const Turn& turn, const Ballistics& weapon, const Contact& enemy) const;
  Vec3 wander(const Turn& turn, const Contact* enemy);
  Vec3 sway(const Turn& turn);
  bool is_shot_clear(const Turn& turn, const Intent& intent, Vec3 angles, Vec3 point);
  std::optional<Vec3> point_of_interest(const Turn& turn);
  /// Makes up `gain` of the way to `wanted` in each 50 ms, beside the `drift` of a moving target.
  Vec3 turn_toward(const Turn& turn, Vec3 wanted, float gain, Vec3 drift = {});

  Vec3 last_step_;                   ///< In degrees.
  std::optional<Vec3> last_wanted_;  ///< The angles of `last_enemy_` in the last frame.
  Entity last_enemy_;
  Vec3 error_;  ///< In units of the skill's `aim_error`.
  Vec3 next_error_;
  Time next_error_at_{};
  Vec3 sway_;  ///< In degrees.
  Vec3 next_sway_;
  Time next_sway_at_{};
  std::optional<float> resting_yaw_;  ///< What the view sways about while there is nothing to look at.
  Time aims_at_body_until_{};
  bool is_firing_ = false;
  Entity heeded_;  ///< The enemy out of sight whom the bot looks toward.
  Time heeded_until_{};
};

}  // namespace gentity::bots
