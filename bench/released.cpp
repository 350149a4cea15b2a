// Large levels in this build's `gentity`, beside the released one, on the same files in the same run.
//
//   bench_released [PROGRAM [TEXT]]
//
// PROGRAM is by default what tools/build-released makes. With TEXT, only the rows whose titles contain it are run.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "large_maps.hpp"

namespace gentity {
namespace {

using Words = std::vector<std::string>;

constexpr int repeats = 3;

/// What one run cost, and how much work it did, which must be the same for both programs.
struct Measured {
  double cost = 0;
  std::string work;
};

struct Row {
  std::string_view title;
  large_maps::Writer write;
  int entities = 0;
  /// `files` are the arguments that `write` returned.
  Measured (*measure)(const std::string& program, const Words& files);
  std::string_view unit;
  double target = 0;  ///< The greatest share of the released program's cost.
};

/// The summary of `gentity run`. A warning may mean that entities stood idle, so it is an error here.
nlohmann::json summary_of_run(const std::string& program, const Words& files, const Words& options) {
  Words command{program, "run", "--json"};
  command.insert(command.end(), files.begin(), files.end());
  command.insert(command.end(), options.begin(), options.end());
  const test::Finished run = test::run_program(command);
  if (run.status != 0) throw std::runtime_error(fmt::format("{} failed: {}", program, run.err));
  nlohmann::json summary = nlohmann::json::parse(run.out);
  if (summary.at("warnings") != 0) throw std::runtime_error(fmt::format("{} warned: {}", program, run.err));
  return summary;
}

/// In ms, over 4 s of play: a whole period of a bobbing mover.
Measured mean_frame(const std::string& program, const Words& files) {
  const nlohmann::json summary = summary_of_run(program, files, {"--warmup", "1", "--seconds", "5"});
  return {summary.at("mean_us").get<double>() / 1000,
          fmt::format("{} entities for {} frames", summary.at("entities").dump(), summary.at("frames").dump())};
}

constexpr auto rows = std::to_array<Row>({
    {"100,000 bobbing movers", large_maps::bobbing_movers, 100'000, mean_frame, "ms a frame", 1.0 / 5},
    {"100,000 W:ET script movers", large_maps::script_movers, 100'000, mean_frame, "ms a frame", 1.0 / 5},
    {"100,000 Lua thinks", large_maps::lua_counters, 100'000, mean_frame, "ms a frame", 1.0 / 2},
    {"100,000 moving Lua bodies", large_maps::lua_bodies, 100'000, mean_frame, "ms a frame", 1.0 / 3},
});

/// Prints the row, and returns whether it meets its target. The programs take turns, and each one's best run counts.
bool compare(const Row& row, const std::string& released) {
  const test::ScratchFolder folder;
  const Words files = row.write(folder, row.entities);
  double before = INFINITY;
  double now = INFINITY;
  for (int i = 0; i < repeats; ++i) {
    const Measured theirs = row.measure(released, files);
    const Measured ours = row.measure(test::gentity_program(), files);
    if (theirs.work != ours.work) {
      throw std::runtime_error(
          fmt::format("{}: the released program ran {}, and this one {}", row.title, theirs.work, ours.work));
    }
    before = std::min(before, theirs.cost);
    now = std::min(now, ours.cost);
  }
  const bool is_met = now / before <= row.target;
  fmt::print("{:<36}{:>10.1f}{:>10.1f}  {:<12}{:>6.3f}{:>8.3f}{}\n", row.title, before, now, row.unit, now / before,
             row.target, is_met ? "" : "  MISSED");
  std::fflush(stdout);
  return is_met;
}

}  // namespace
}  // namespace gentity

int main(int argc, char** argv) try {
  using namespace gentity;
  const std::string released = argc > 1 ? argv[1] : test::source_file("build/released/gentity").string();
  const std::string_view wanted = argc > 2 ? argv[2] : "";
  if (!std::filesystem::exists(released)) {
    throw std::runtime_error(fmt::format("there is no {}; tools/build-released makes the released program", released));
  }
  fmt::print("{:<36}{:>10}{:>10}  {:<12}{:>6}{:>8}\n", "", "released", "now", "", "share", "target");
  bool all_met = true;
  for (const Row& row : rows) {
    if (row.title.find(wanted) != std::string_view::npos) all_met = compare(row, released) && all_met;
  }
  return all_met ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
