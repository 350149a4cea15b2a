// 64 strict ET: Legacy clients play at random for ten minutes of game time, and then for one more among 50,000
// entities. Then the server's recording is replayed. The arguments are the minutes, the crowded seconds and the
// entities.
#include <fmt/core.h>

#include "support/memory.hpp"
#include "support/net/legacy_match.hpp"

int main(int argc, char** argv) try {
  using namespace gentity;
  const int minutes = argc > 1 ? std::stoi(argv[1]) : 10;
  const Time crowded = argc > 2 ? std::chrono::seconds(std::stoi(argv[2])) : 60s;
  const int entities = argc > 3 ? std::stoi(argv[3]) : 50'000;
  test::LegacyMatch match(
      {.map = "karsiah_te2", .clients = max_clients, .plays_at_random = true, .predicts = true, .records = true});
  match.start();
  fmt::print("{:>7}{:>9}{:>10}{:>13}{:>9}{:>10}{:>8}\n", "second", "playing", "entities", "snapshots/s", "bytes/s",
             "missed %", "MiB");
  const auto play = [&](Time span) {
    const load::ClientStats before = match.stats().sum;
    match.play(span);
    const load::SwarmStats after = match.stats();
    const auto gain = [&](auto counter) { return static_cast<double>(after.sum.*counter - before.*counter); };
    const double client_seconds = max_clients * static_cast<double>(span / 1s);
    fmt::print("{:>7}{:>9}{:>10}{:>13.1f}{:>9.0f}{:>10.2f}{:>8.0f}\n", match.server().level().now() / 1s, after.playing,
               match.server().level().entity_count(), gain(&load::ClientStats::snapshots) / client_seconds,
               gain(&load::ClientStats::bytes_received) / client_seconds,
               100 * gain(&load::ClientStats::misses) / std::max(gain(&load::ClientStats::predictions), 1.0),
               test::resident_mib());
    std::fflush(stdout);
  };
  for (int minute = 0; minute < minutes; ++minute) play(60s);
  match.add_entities(entities);
  play(crowded);
  const bool kept_them = std::cmp_greater_equal(match.server().level().entity_count(), entities);
  const std::string fault = match.verify_recording();
  fmt::print("The recording {}\n", fault.empty() ? "verifies" : "does not verify: " + fault);
  return kept_them && fault.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
