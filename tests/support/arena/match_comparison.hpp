// Compares two recordings in the format of `peer match`, frame by frame.
//
// A difference is a line of text, in one of these forms:
//
//   player 0 origin: stock [1,2,3], ours [1,2,4]
//   player 0 persistant.3: stock 1, ours 2
//   entity 70 team_CTF_redflag pos.base: stock [1,2,3], ours [1,2,4]
//   entity 71: stock a rocket, ours nothing
//   configstring 23: stock 10, ours 00
//   configstring 544 tl: stock 1, ours nothing
//   command scores to 0: stock scores 2 0 0, ours nothing
//   command scores to 0: stock scores 0 1 0 7000, ours scores 0 2 0 7000 (red)
//   announcement to 0: stock print p0 entered the game, ours nothing
//   log Kill: stock Kill: 0 1 10: p0 killed p1 by MOD_RAILGUN, ours nothing
//   log order: stock Exit: Fraglimit hit., ours Item: 0 ammo_rockets
//
// Whole numbers must be equal, and others within 0.1. What clients cannot tell apart is no difference:
//  - An announcement (`print` or `cp`) and a vote's question may have any wording, and we may announce more.
//  - Of a frame's commands of one kind to one client, only the last counts. Every line of chat counts.
//  - A key that an info string lacks equals one that is 0, and only the keys of the server info that clients read
//  count.
//  - A trajectory that is at rest may have any start time, and angles may differ by whole turns.
//  - `ch`, `team` and `loaddefered`, which change nothing that is shown, and the engine's own commands, are passed
//  over.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gentity/key_value.hpp"
#include "gentity/time.hpp"

namespace gentity::test {

struct MatchDifference {
  Time time{};
  std::string text;
};

/// A difference that is meant.
struct MeantDifference {
  std::string pattern;  ///< A regular expression for the start of the difference's text.
  std::string reason;
  Time from{};
  Time until = Time::max();
};

/// The settings under which the stock side played, from its header.
std::vector<KeyValue> settings_of_match(std::string_view stock);

/// In order of time. What the stock side has before our first frame counts as part of that frame.
std::vector<MatchDifference> match_differences(std::string_view stock, std::string_view ours);

/// Empty if each difference is meant, and each that is meant occurs. Otherwise it lists the first of the others.
std::string unmeant_differences(const std::vector<MatchDifference>& differences,
                                const std::vector<MeantDifference>& meant);

/// A recording's log lines, commands and configstrings, a line for each: "1500 log Kill: 0 1 10: ...",
/// "1500 command to 0 respawn 3264" or "1500 configstring 6 1". The time is that of the frame.
std::string match_transcript(std::string_view recording);

/// The first of these regular expressions that no line of the text matches, each being looked for after the line of the
/// one before. Empty if all are found.
std::string first_missing(std::string_view text, const std::vector<std::string>& patterns);

}  // namespace gentity::test
