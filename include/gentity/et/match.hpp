// The state of a W:ET match; see docs/et-matches.md. gentity/match.hpp has what both games share.
#pragma once

#include "gentity/level.hpp"
#include "gentity/match.hpp"

namespace gentity::et {

struct MatchStatus {
  int round = 1;  ///< Of stopwatch or last man standing, from 1. In an intermission it is the round that comes next.
  std::optional<Time> countdown_ends;  ///< A level time, during the countdown.
  Time time_limit{};                   ///< Of this round; 0 for none.
  Team defender = Team::red;
  int axis_wins = 0;  ///< Rounds of last man standing, or maps of a campaign.
  int allied_wins = 0;
  std::string campaign;  ///< Its short name; empty for none.
  int campaign_map = 1;  ///< From 1.
  std::string vote;      ///< The question of the open vote; empty for none.
};

/// These three throw `CallError` in a level of another game.
MatchStatus match_status(const Level& level);
/// Nothing until the present round has ended. Unlike `match_outcome`, it tells of a round that does not end the match.
std::optional<GameOutcome> round_outcome(const Level& level);
/// The level time at which the team's next wave is due. It arrives in the first frame from then on.
Time next_wave_time(const Level& level, Team team);

/// For play to begin, or for the intermission to end.
bool is_ready(const Level& level, Entity player);
bool is_referee(const Level& level, Entity player);
/// In this round; -1 without a limit.
int respawns_left(const Level& level, Entity player);

}  // namespace gentity::et
