// How an attacker closes in on a front: by the usual way or round the flank, and alone or with the team.
#pragma once

#include "bots/et/et_turn.hpp"

namespace gentity::bots {

class Approach {
 public:
  /// Chooses the way for a bot that has just spawned.
  void begin(const Turn& turn, const TeamPlan& plan);
  /// Returns whether the bot is on its way round, or waits for the others, and so leaves its job for later.
  bool step(const EtTurn& turn);
  /// From now on the bot goes straight to its job.
  void end() {
    flank_.reset();
    gathers_ = false;
  }

 private:
  bool go_round(const EtTurn& turn, const Front& front);
  bool gather(const EtTurn& turn, const Front& front);

  std::optional<Vec3> flank_;
  bool gathers_ = false;
  std::optional<Time> waits_since_;
};

}  // namespace gentity::bots
