// Plays many matches with bots. Each depends only on its seed, so the number of threads changes nothing.
#pragma once

#include <functional>

#include "tools/playtest/lineup.hpp"
#include "tools/playtest/results.hpp"

namespace gentity::playtest {

struct PlaytestOptions {
  Lineup lineup;
  std::uint32_t first_seed = 1;  ///< The matches have this seed and those that follow it.
  int matches = 1;
  std::optional<Time> seconds;  ///< See `stop_time`.
  std::vector<KeyValue> settings;
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;
  unsigned threads = 0;  ///< 0 is one for each core.
  bool draws_floor_plan = false;
  std::string program_version;
  /// Called often, on any thread but one at a time. The share goes from 0 to 1. An exception stops the playtest.
  std::function<void(double share, int matches_done)> progress;
};

/// Throws `InputError` for options that the game refuses.
Results play_matches(const Map& map, const PlaytestOptions& options);

}  // namespace gentity::playtest
