// 64 load clients play for ten minutes, or for as many as the argument says, through relays that lose a fifth of the
// datagrams each way, and repeat and reorder others.
#include "support/net/soak.hpp"

#include <fmt/core.h>

#include "support/memory.hpp"

int main(int argc, char** argv) try {
  using namespace gentity;
  const int minutes = argc > 1 ? std::stoi(argv[1]) : 10;
  test::Soak soak("oa_dm1", max_clients);
  soak.play_until(120s, [&] { return soak.swarm.stats().playing == max_clients; });
  fmt::print("{:>7}{:>9}{:>9}{:>17}{:>11}{:>8}\n", "minute", "playing", "dropped", "equal snapshots", "different",
             "MiB");
  for (int minute = 1; minute <= minutes; ++minute) {
    soak.play(60s);
    const load::SwarmStats stats = soak.swarm.stats();
    fmt::print("{:>7}{:>9}{:>9}{:>17}{:>11}{:>8.1f}\n", minute, stats.playing, stats.dropped, soak.equal,
               soak.different, test::resident_mib());
    std::fflush(stdout);
  }
  return soak.different == 0 && soak.swarm.stats().playing == max_clients ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
