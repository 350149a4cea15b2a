// Decides whether a bot is fighting, working or guarding. Its own word counts only if the level bears it out.
#pragma once

#include "bots/bots.hpp"
#include "tools/playtest/stuck_meter.hpp"

namespace gentity::playtest {

/// The excuse that an activity claims; `none` if it claims none.
Excuse claimed_by(bots::Activity activity);

/// Follows all the players of one level.
class ExcuseJudge {
 public:
  /// Call it after each frame for each bot that plays.
  Excuse judge(const Level& level, Entity player, const bots::BotStatus& status);

 private:
  static constexpr Time never = Time::min() / 2;

  /// What the level last showed of one player.
  struct Evidence {
    Excuse excuse = Excuse::none;
    int health = 0;
    float charge = 0;
    Entity goal;
    int goal_health = 0;
    int goal_progress = 0;  ///< Of arming or defusing it.
    Vec3 goal_origin;
    Time saw_enemy = never;
    Time traded_fire = never;
    Time had_effect = never;
    Time checked_goals = never;
    bool is_at_a_goal = false;
  };

  static void gather(const Level& level, Entity player, const bots::BotStatus& status, Evidence& evidence);
  bool guards(const Level& level, Entity player, const bots::BotStatus& status);

  std::array<Evidence, max_clients> evidence_{};
};

}  // namespace gentity::playtest
