// Moves a bot: along its route, round other players, sideways in a fight, away from hazards, and never off a brink.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

class Feet {
 public:
  nav::Pace update(const Turn& turn, const Intent& intent);

 private:
  void watch_hazards(const Turn& turn);
  /// Whether the player has room to go on along `heading_`.
  [[nodiscard]] bool has_room(const Turn& turn) const;
  /// Chooses the direction with room that is most like `wanted`. Returns false if none is like it at all.
  bool choose_heading(const Turn& turn, Vec3 wanted);
  std::optional<nav::Pace> strafe(const Turn& turn, const Intent& intent, Vec3 enemy);
  [[nodiscard]] nav::Pace run_along_heading(const Turn& turn) const;
  nav::Pace travel(const Turn& turn, bool is_under_fire);
  void keep_footing(const Turn& turn, nav::Pace& pace, bool is_on_route);

  std::optional<std::size_t> heading_;  ///< In `nav::compass`.
  float side_ = 1;                      ///< 1 to the right, and -1 to the left.
  Time next_change_{};
  Time next_hop_{};
  Time dodges_until_{};
  Time next_hazard_look_{};
  Entity judged_hazard_;  ///< The latest that the bot has decided whether to dodge.
  bool heeds_hazard_ = false;
  Time left_ground_at_{};
  bool was_launched_ = false;  ///< By a jump pad, whose flight is best left alone.
};

}  // namespace gentity::bots
