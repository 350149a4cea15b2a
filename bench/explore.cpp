// How long an exploration of each real W:ET map takes once its navigation graph is at hand, and whether it is won.
#include "tools/explore/explore.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdio>

#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "tools/check/corpus.hpp"

namespace gentity {
namespace {

void run() {
  fmt::print("{:<18}{:>9}{:>8}{:>10}{:>10}{:>8}{:>10}  {}\n", "map", "seconds", "states", "handlers", "complete",
             "errors", "warnings", "win");
  std::vector<double> times;
  for (const std::string& file : test::et_files(".pk3")) {
    const Map map = Map::load(file);
    nav::graph_for(open_level(map));
    const auto start = std::chrono::steady_clock::now();
    const explore::Exploration found = explore::explore_map(map);
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    const std::string_view win = found.wins.empty()                           ? "none"
                                 : found.wins.front().walkthrough.test_passes ? "replayed on foot"
                                 : found.wins.front().on_foot                 ? "on foot, not replayed"
                                                                              : "through walls";
    fmt::print("{:<18}{:>9.2f}{:>8}{:>10}{:>10}{:>8}{:>10}  {}\n", found.map, times.back(), found.states,
               fmt::format("{}/{}", found.handlers_reached, found.handlers_total), found.complete,
               found.count(Severity::error), found.count(Severity::warning), win);
    std::fflush(stdout);
  }
  std::ranges::sort(times);
  if (!times.empty()) fmt::print("median {:.2f} s\n", (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2);
}

}  // namespace
}  // namespace gentity

int main() {
  try {
    gentity::run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_explore: %s\n", error.what());
    return 2;
  }
}
