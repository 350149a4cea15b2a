// Chooses among the goals of game types and mods, and carries them out.
#pragma once

#include "bots/brain.hpp"
#include "gentity/bot_goals.hpp"

namespace gentity::bots {

/// What the bots of a level tell their team mates: which goal each has taken, and where hidden goals were last seen.
class GoalBoard {
 public:
  struct Claim {
    Entity bot;
    Team team = Team::free;
    BotGoalKind kind = BotGoalKind::touch;
    Entity entity;
    std::optional<Vec3> place;
    float distance = 0;
  };
  struct Sighting {
    Entity entity;
    Team team = Team::free;
    Entity bot;  ///< Without teams, only this bot knows.
    Vec3 origin;
    Time time{};
  };

  void drop_claim(Entity bot);

  std::vector<Entity> bots;  ///< In client order.
  std::vector<Claim> claims;
  std::vector<Sighting> sightings;
};

/// Of each three of a team's bots, in client order, the second defends.
BotRole role_of(const Turn& turn);

class GoalPursuit {
 public:
  /// Asks for the goals if that is due. Returns the one that the bot has taken; null if there is none.
  const BotGoal* choose(const Turn& turn);
  /// Steers the runner toward the chosen goal, and fills in the intent's status and `look_at`. Returns the entity to
  /// shoot, if the goal is to attack one that is in sight. `field` may be a quicker way to a goal that does not move.
  Entity pursue(const Turn& turn, Intent& intent, const nav::FlowField* field = nullptr);
  /// Call this after sending the runner elsewhere.
  void interrupt();
  /// Where the chosen goal is, as far as the bot knows.
  [[nodiscard]] Vec3 place() const { return place_; }

 private:
  struct Failure {
    Entity entity;
    Vec3 place;
    Time until{};
  };

  void reconsider(const Turn& turn);
  void head_for(const Turn& turn, const nav::FlowField* field);
  void take_post(const Turn& turn);
  void watch(const Turn& turn, Intent& intent);
  void give_up(const Turn& turn, Time span);

  std::optional<BotGoal> goal_;
  Vec3 place_;
  bool is_located_ = false;  ///< `place_` is the entity's, and not the goal's own.
  std::optional<Vec3> headed_for_;
  bool is_in_view_ = false;  ///< The bot is near enough to guard or attack the goal, and no wall is between.
  bool is_at_post_ = false;
  Time next_line_check_{};
  Time next_choice_{};
  Time next_route_{};
  Time next_post_{};
  Time next_glance_{};
  std::optional<Vec3> watched_;
  std::vector<Failure> failures_;
};

}  // namespace gentity::bots
