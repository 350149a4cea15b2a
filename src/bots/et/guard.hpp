// What a bot does when it has no job: it holds a post at one of its team's fronts, or with no front, hunts the enemy.
#pragma once

#include "bots/et/et_turn.hpp"

namespace gentity::bots {

class Guard {
 public:
  void step(const EtTurn& turn);
  /// The gun of the bot's post; null if that has none.
  [[nodiscard]] Entity gun() const { return post_ ? post_->gun : Entity{}; }
  /// Makes the bot choose another post.
  void leave_post() { leaves_at_ = 0ms; }

 private:
  void choose_post(const EtTurn& turn, const Front& front);
  void man_gun(const EtTurn& turn);
  void hunt(const EtTurn& turn);

  std::optional<Post> post_;
  Vec3 front_point_;
  std::optional<Time> arrived_at_;
  Time leaves_at_{};
  int journeys_ = 0;
  Vec3 quarry_;
};

}  // namespace gentity::bots
