// Keeps the account of all the bots' time in one match, and the places where they were stuck.
#pragma once

#include "tools/playtest/excuses.hpp"

namespace gentity::playtest {

class TimeKeeper {
 public:
  /// A spectator's time and the intermission are not counted at all.
  void end_frame(const Level& level, const bots::Bots& bots);
  void finish(MatchResult& match, Tallies& tallies);

 private:
  struct Account {
    StuckMeter meter;
    std::vector<StuckPlace> places;  ///< One for each of the meter's spells, with who it was and what they did.
  };

  ExcuseJudge judge_;
  std::map<int, Account> accounts_;  ///< By client.
  Time contradicted_{};
};

}  // namespace gentity::playtest
