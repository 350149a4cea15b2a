// How much faster than real time a whole W:ET round runs: Supply Depot's recorded walk-through, from load to the win.
#include "games/et/round.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "support/et/walkthrough.hpp"
#include "support/outside.hpp"

namespace gentity {
namespace {

constexpr int passes = 10;
constexpr double required_ratio = 1000;

double seconds_since(std::clock_t begin) { return static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC; }

bool run() {
  const test::Walkthrough walkthrough = test::read_walkthrough("supply");
  const std::clock_t before_reading = std::clock();
  const Map map = Map::load(test::reference_file("data/et/pk3/supply.pk3").native(), {.edition = Edition::v2_60});
  const double reading = seconds_since(before_reading);

  std::vector<double> times;
  std::uint64_t hash = 0;
  for (int pass = 0; pass < passes; ++pass) {
    const std::clock_t begin = std::clock();
    Level level = open_level(map);
    for (test::WalkthroughPlayer player(walkthrough); !player.finished(level);) player.play_frame(level);
    times.push_back(seconds_since(begin));

    const et::RoundState& round = et::round_of(level);
    if (!round.ended || round.winner != et::allies) throw std::runtime_error("the Allies did not win");
    hash = level.hash();
  }
  std::ranges::sort(times);
  const double played = to_seconds(walkthrough.end);
  const double median = times[times.size() / 2];
  fmt::print("supply: {:.2f} s of play, won by the Allies, hash {:016x}\n", played, hash);
  fmt::print("reading the map  {:8.1f} ms, once\n", 1000 * reading);
  fmt::print("spawn and play   {:8.1f} ms of CPU, the median of {} ({:.1f} to {:.1f})\n", 1000 * median, passes,
             1000 * times.front(), 1000 * times.back());
  fmt::print("times real time  {:8.0f}     target {}\n", played / median, required_ratio);
  return played / median >= required_ratio;
}

}  // namespace
}  // namespace gentity

int main() {
  try {
    return gentity::run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_round: %s\n", error.what());
    return 2;
  }
}
