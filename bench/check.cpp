// How long the checker takes on the real maps, and how many seeded mistakes in them it points at.
//
//   bench_check [SEED [COUNT]]     COUNT mutants of each kind in each file, by default 10; with 0, only the times
#include <fmt/core.h>

#include <cstdio>
#include <ctime>

#include "platform/file.hpp"
#include "tools/check/corpus.hpp"
#include "tools/check/mutations.hpp"

namespace gentity {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void report(std::string_view title, const test::MutationResults& study) {
  const auto row = [](std::string_view kind, const test::MutationCounts& tally) {
    fmt::print("  {:<22}{:>8}{:>8}{:>8}{:>9.1f}\n", kind, tally.made, tally.broken, tally.caught,
               100.0 * tally.caught / std::max(tally.broken, 1));
  };
  fmt::print("{:<24}{:>8}{:>8}{:>8}{:>9}\n", title, "made", "broken", "caught", "%");
  for (const auto& [kind, tally] : study.tallies) row(kind, tally);
  row("all", study.total());
  if (study.caught_by_brushes_alone > 0) {
    fmt::print("  {} removals show only by the brushes that they leave behind\n", study.caught_by_brushes_alone);
  }
  for (const std::string& miss : study.misses) fmt::print("  missed: {}\n", printable(miss));
  std::fflush(stdout);
}

void study_maps(std::string_view title, const std::vector<std::string>& names, std::uint32_t seed, std::size_t count) {
  test::MutationResults study;
  std::pair<double, std::string> slowest;
  for (const std::string& name : names) {
    const double start = cpu_seconds();
    const Map map = Map::load(name);
    const check::Report checked = check::check_map(map);
    slowest = std::max(slowest, {cpu_seconds() - start, checked.name});
    if (count > 0) test::Mutator(map, false, seed++, study).mutate(count);
  }
  fmt::print("{} {}: the slowest to load and check is {}, in {:.3f} s of CPU time\n", names.size(), title,
             slowest.second, slowest.first);
  if (count > 0) report(title, study);
}

void run(std::uint32_t seed, std::size_t count) {
  // Each file has a seed of its own, and no two runs share one.
  const std::uint32_t first = seed * 1000;
  study_maps("OpenArena maps", list_maps(), first, count);
  study_maps("W:ET archives", test::et_files(".pk3"), first + 500, count);
  if (count == 0) return;
  test::MutationResults study;
  std::uint32_t next = first + 600;
  for (const std::string& file : test::et_files(".script")) {
    const std::string name = std::filesystem::path(file).lexically_relative(test::reference_file("data/et"));
    test::Mutator(test::stand_in_for(read_file(file), name), true, next++, study).mutate(count);
  }
  report("scripts alone", study);
}

}  // namespace
}  // namespace gentity

int main(int argc, char** argv) {
  try {
    gentity::run(argc > 1 ? std::stoul(argv[1]) : 1, argc > 2 ? std::stoul(argv[2]) : 10);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_check: %s\n", error.what());
    return 2;
  }
}
