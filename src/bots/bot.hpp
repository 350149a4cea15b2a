// One bot: its senses, brain, aim and feet, and how they make a command.
#pragma once

#include "bots/aim.hpp"
#include "bots/feet.hpp"

namespace gentity::bots {

/// What the bots of a level share in one frame.
struct Stage {
  const Level& level;
  const Terrain& terrain;
  const Surroundings& around;
  const nav::Navigator& navigator;  ///< For the team of the bot whose turn it is.
  GoalBoard& goals;
  Tactics& tactics;
};

class Bot {
 public:
  Bot(Entity player, float skill, std::uint32_t seed);

  /// The command of a bot that is on a team.
  Command play(const Stage& stage, const Presence& self);
  /// Notes that the bot has no part in this frame.
  void sit_out();
  /// Drops all that depends on the knowledge, the tactics or the level's clock.
  void forget() { mind_.reset(); }

  [[nodiscard]] Entity player() const { return player_; }
  [[nodiscard]] const Skill& skill() const { return skill_; }
  [[nodiscard]] Activity activity() const { return activity_; }
  /// Null unless the bot is alive.
  [[nodiscard]] const Intent* intent() const { return mind_ && activity_ != Activity::out ? &mind_->intent : nullptr; }
  [[nodiscard]] std::vector<Vec3> route() const;
  /// The console commands that the latest `play` has asked for.
  std::vector<std::string> take_console_lines();

 private:
  struct Mind {
    std::unique_ptr<Brain> brain;
    nav::Runner runner;
    std::optional<int> life;  ///< The spawn count of the life that the rest is about.
    Intent intent;
    Senses senses;
    Aim aim;
    Feet feet;
    bool is_aimed = false;
  };

  Command act(const Turn& turn);

  Entity player_;
  Skill skill_;
  Random random_;
  Activity activity_ = Activity::out;
  std::optional<Mind> mind_;
};

}  // namespace gentity::bots
