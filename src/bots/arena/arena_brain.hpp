// An OpenArena bot's decisions: whom to fight and with what, and where to go meanwhile.
#pragma once

#include "bots/arena/supplies.hpp"
#include "bots/goal_pursuit.hpp"

namespace gentity::bots {

class ArenaBrain final : public Brain {
 public:
  explicit ArenaBrain(const Stock& stock) : stock_(stock), supplies_(stock) {}

  void begin_life(const Turn& turn) override;
  void decide(const Turn& turn, Intent& intent) override;

 private:
  /// What has the runner.
  enum class Errand : std::uint8_t { none, goal, item, chase, roam };

  void respawn(const Turn& turn, Intent& intent);
  /// Returns the objective to shoot, if any.
  Entity go_on(const Turn& turn, const BotGoal* goal, Intent& intent);
  [[nodiscard]] Supplies::Wish supplies_wanted(const Turn& turn, const BotGoal* goal) const;
  bool chase(const Turn& turn, Intent& intent);
  void roam(const Turn& turn, Intent& intent);
  bool is_trapped(const Turn& turn);
  void take_up(Errand errand);
  void arm(const Turn& turn, std::optional<Vec3> target, Intent& intent);
  [[nodiscard]] bool stands_to_fight(const Turn& turn, const BotGoal* goal, const Contact& enemy) const;

  const Stock& stock_;
  Supplies supplies_;
  GoalPursuit pursuit_;
  Errand errand_ = Errand::none;
  std::optional<Time> respawn_at_;
  Time breathed_at_{};
  Time next_trap_check_{};
  Time was_free_at_{};
  Time next_weapon_choice_{};
  Time next_chase_{};
  Time chase_ends_{};
  int blind_chases_ = 0;  ///< In a row, after an enemy who was only heard.
  Time next_roam_{};
  int armed_with_ = -1;  ///< The weapon that the intent's ballistics are of.
};

}  // namespace gentity::bots
