// Small results with something in every table, for tests of the file and the report and as the fuzzer's seed.
#pragma once

#include "tools/playtest/results.hpp"

namespace gentity::test {

inline playtest::Results sample_results(int seed, const std::string& winner = "red", const std::string& text = "yard") {
  playtest::Results results{
      .setup = {text, "00ff", "arena", "", text, {"red", "blue"}, text, 60s, {text}, {text}, text},
      .view_arguments = {text, "--bots", "2"},
      .floor_plan = {{0, {{0, 0, 512, 0, 512, 512, 0, 512}}}},
      .landmarks = {{text, {100, 100, 0}, true}}};
  results.matches.push_back({seed,
                             winner,
                             text,
                             59'950ms,
                             "ab",
                             {1, 0},
                             {.kills = 3, .spawn_kills = 1, .time = {.total = 120s, .stuck = 6050ms}},
                             {{text, "red", 4, 2, 2, 1}},
                             {{text, Time(seed * 1001), false}, {text + "!", 2s, true}}});
  playtest::Tallies& tallies = results.tallies;
  tallies.means.add({text, 3});
  tallies.spawns.add({{8, 8, 24}, "red", 4, 1});
  tallies.items.add({7, text, {64, 64, 16}, 0});
  tallies.stuck_places.add({6050ms, 1, {200 + seed, 200, 24}, 6050ms, seed, 20s, text, text});
  tallies.faults.add({text, text, text, 3, true, 1, seed, 5s});
  tallies.deaths.add({seed, 4, {2, 1}});
  tallies.traffic.add({3, 4, {20, 10}});
  return results;
}

}  // namespace gentity::test
