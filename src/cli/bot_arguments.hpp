// The options by which `run`, `view` and `playtest` choose their bots.
#pragma once

#include "cli/options.hpp"
#include "tools/playtest/lineup.hpp"

namespace gentity::cli {

struct BotArguments {
  struct Group {
    playtest::Side side = playtest::Side::any;
    int count = 0;
    std::optional<int> skill;
  };

  int count = 0;
  std::vector<int> skills;
  std::vector<Group> teams;
  std::vector<std::string> words;  ///< The options as they were given.
};

/// `--bots`, `--skill` and `--team`.
void add_bots(Options& options, BotArguments& arguments);

/// Throws `InputError` for too many bots, or a skill for none.
playtest::Lineup lineup_of(const BotArguments& arguments);

}  // namespace gentity::cli
