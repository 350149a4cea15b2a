// How each team wins, and why the attackers do not if they cannot.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// A team's shortest win.
struct TeamWin {
  Team team = Team::free;
  std::vector<int> edges;
  bool on_foot = false;
  bool by_clock = false;
  bool is_by_waiting = false;  ///< It takes no deed of the team's.
  std::vector<Entity> gates;   ///< Those that it gets out of the way.
};

struct WinSearch {
  Team attackers = Team::free;
  std::optional<Team> clock_winner;
  std::vector<TeamWin> wins;
  bool is_exhausted = false;  ///< The attackers have no win, and every order of their deeds has been tried.
};

WinSearch search_wins(Context& context);

/// Reports a round that the attackers cannot win, in time, on foot or at all. It uses the coverage of all searches.
void report_missing_win(Context& context, WinSearch& search);

/// Reports a deed that has no way in any state that the search for one has reached.
void report_no_way(Context& context, const WalkedPath& walked, bool blocks_win);

}  // namespace gentity::explore
