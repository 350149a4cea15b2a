// Carries out one job: goes to its site, and uses the tool or the key that it takes.
#pragma once

#include "bots/et/et_turn.hpp"

namespace gentity::bots {

class Work {
 public:
  explicit Work(std::shared_ptr<OpenJob> open) : open_(std::move(open)) {}

  [[nodiscard]] const std::shared_ptr<OpenJob>& open() const { return open_; }
  /// Steers the bot for one frame. When the job is done or has failed, it tells the team's plan.
  void step(const EtTurn& turn);
  /// Whether the bot has laid a charge that it must see to, even if the job is given to another.
  [[nodiscard]] bool has_charge_out() const { return laid_at_.has_value(); }

 private:
  /// Returns whether the bot is at the site.
  bool go_to_site(const EtTurn& turn);
  /// Counts time at the site. Returns true, and gives up, once there has been this much.
  bool runs_out(const EtTurn& turn, Time limit);
  void finish(const EtTurn& turn, Time rest);
  void fail(const EtTurn& turn);
  /// Returns whether the charge bar holds enough, and otherwise has the bot stand guard.
  bool wait_for_charge(const EtTurn& turn, et::Weapon tool);

  void plant(const EtTurn& turn);
  void use_pliers_on(const EtTurn& turn, Entity thing, Time limit);
  void build(const EtTurn& turn);
  void shoot(const EtTurn& turn);
  void blow_up(const EtTurn& turn);
  void set_off(const EtTurn& turn);
  void touch(const EtTurn& turn);
  void stay(const EtTurn& turn);
  void activate(const EtTurn& turn);
  void escort(const EtTurn& turn);

  std::shared_ptr<OpenJob> open_;
  bool is_at_site_ = false;
  Time spent_{};
  float progress_ = 0;  ///< Of a construction, or the health of what is shot at, in the last frame.
  bool has_thrown_ = false;
  std::optional<Time> laid_at_;  ///< When the key was pressed to throw a satchel or a grenade.
  Vec3 laid_where_;
  int escort_revision_ = 0;
  Time escort_goal_due_{};
  bool escorts_anywhere_ = false;
};

}  // namespace gentity::bots
