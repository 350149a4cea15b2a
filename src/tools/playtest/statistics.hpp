// What is derived from results: sums, shares of wins with their uncertainty, and the times of objectives.
#pragma once

#include "tools/playtest/results.hpp"

namespace gentity::playtest {

/// An estimate with its 95% confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The share of successes, from 0 to 1, with Wilson's score interval. It holds for few trials and for none or all.
Interval share_of(Count successes, Count trials);
/// `after` less `before`, with Newcombe's interval for two independent shares.
Interval difference(const Interval& before, const Interval& after);

/// Whether two sides' wins differ by more than chance is likely to explain: the exact sign test, at the level of 5%.
bool differ_beyond_chance(Count wins, Count other_wins);
/// The same for two shares, by Fisher's exact test.
bool differ_beyond_chance(Count successes, Count trials, Count other_successes, Count other_trials);

Figures totals(const Results& results);

struct SideWins {
  std::string side;  ///< A team, a player or `no_winner`.
  int skill = 0;     ///< Of a player; otherwise 0.
  Count wins = 0;
  Interval share;
};

/// Both teams, or else each player; and then `no_winner`, if some match had none.
std::vector<SideWins> wins_by_side(const Results& results);

struct WinsChange {
  std::string side;
  Interval before;
  Interval after;
  Interval change;
  bool is_beyond_chance = false;
};

/// For each side that the newer results have, up to as many as one match can have.
std::vector<WinsChange> changes_in_wins(const Results& before, const Results& after);

struct MilestoneTimes {
  std::string name;
  bool is_announcement = false;
  std::vector<Time> times;  ///< One for each match that reached it, in rising order. Never empty.
};

/// In the order of their medians.
std::vector<MilestoneTimes> milestone_times(const Results& results);
/// The matches' lengths in rising order.
std::vector<Time> match_lengths(const Results& results);
/// Of times that are sorted, and not empty. `share` goes from 0 to 1.
Time quantile(const std::vector<Time>& sorted, double share);
inline Time median(const std::vector<Time>& sorted) { return quantile(sorted, 0.5); }

/// `part / whole`, or 0 if the whole is 0.
inline double ratio(Count part, Count whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}
inline double ratio(Time part, Time whole) { return ratio(part.count(), whole.count()); }
/// For each minute that a bot has played.
inline double per_bot_minute(Count count, const Figures& figures) {
  return ratio(count, figures.time.total.count()) * 60'000;
}

}  // namespace gentity::playtest
