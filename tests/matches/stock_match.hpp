// Plays a script on the stock game and on gentity's server, and expects the same match.
// support/arena/match_comparison.hpp says what is compared, and tools/peer/README.md what a script may hold.
//
// With GENTITY_MATCHES set to a folder, each test leaves both sides' recordings and transcripts there.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "support/arena/match_comparison.hpp"
#include "support/outside.hpp"

namespace gentity::test {

struct StockMatch {
  std::string map;
  std::string script;  ///< Clients join from 450 ms on, each with the lowest free number.
  /// Regular expressions for lines of the stock side's transcript, in order. They prove that the script does what it is
  /// meant to, as in "log Exit: Fraglimit".
  std::vector<std::string> reaches;
  std::vector<MeantDifference> except;
  std::map<std::string, std::string> files;  ///< The operator's, by name.
  bool only_living = false;                  ///< As `peer match --only-living`.
};

/// The caller has checked for OpenArena.
void expect_same_match(const StockMatch& match);

}  // namespace gentity::test
