// Differences from the stock game that many matches have. A test names those that it needs.
#pragma once

#include "support/arena/match_comparison.hpp"

namespace gentity::test::quirk {

inline MeantDifference scores_cleared_early() {
  return {R"(player \d+ (score|persistant.0): stock 0,)",
          "the stock game clears the scores one frame before the level ends"};
}

inline MeantDifference intermission_outlasts_restart() {
  return {"configstring 22: stock 1, ours nothing",
          "the stock game never empties this, so a client misses the next intermission's start"};
}

inline MeantDifference connection_announced_early() {
  return {R"(announcement to \d+: stock print \S+ connected)",
          "a server says so as the client connects, which is before it has loaded and entered"};
}

inline MeantDifference follower_keeps_the_followed_state(int client, Time from) {
  return {"(player|entity) " + std::to_string(client) + " ",
          "in the stock game a spectator who stops following keeps the other's score, weapons and medals", from};
}

inline MeantDifference follower_has_the_followed_row() {
  return {"command scores to", "the stock scoreboard shows a spectator with the figures of whoever they follow"};
}

inline MeantDifference new_leader_shown() {
  return {R"(log ClientUserinfoChanged: stock nothing, ours .*\\tl\\1|configstring \d+ tl: stock nothing, ours 1)",
          "the stock game does not show who takes over a team that a player has left without a leader"};
}

inline MeantDifference no_lag_notice() {
  return {R"(announcement to \d+: stock print Full lag)", "we do not tell each client whether `g_delagHitscan` is on"};
}

inline MeantDifference round_clock_stands_in_the_intermission(Time from) {
  return {"command (scores|elimination) to",
          "in the intermission the stock game gives the present as the round's start", from};
}

inline MeantDifference rejoiner_is_shown_while_loading() {
  return {R"(configstring \d+: stock nothing, ours n.p\d+.t.3)",
          "a client connects as soon as its slot is free, and has a configstring while it loads"};
}

inline MeantDifference vote_outlasts_restart(Time from) {
  return {"configstring (9|10|11): stock .*, ours nothing", "clients show these only while a vote is open", from};
}

}  // namespace gentity::test::quirk
