// World traces beside the stock engine's, on the same queries in the same run: speed, agreement and build time.
//
//   bench_traces [--seed N] [MAP...]     every installed OpenArena map if none is named
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>
#include <sstream>

#include "engine/collision/trace_table.hpp"
#include "engine/content/map_content.hpp"
#include "support/outside.hpp"
#include "support/trace_agreement.hpp"

namespace gentity {
namespace {

constexpr int query_count = 20000;
constexpr int passes = 5;
constexpr double required_mean_ratio = 8;
constexpr double required_least_ratio = 3;
constexpr double longest_build_ms = 25;

struct Result {
  std::string map;
  double engine_ns = 0;
  double own_ns = 0;
  double build_ms = 0;
  test::TraceAgreement agreement;

  [[nodiscard]] double ratio() const { return engine_ns / own_ns; }
};

/// CPU time of the fastest pass. It covers all that `CollisionWorld` prepares: facets, trees and the order of ties.
double time_build(const MapContent& map) {
  double fastest = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < passes; ++pass) {
    const std::clock_t begin = std::clock();
    const CollisionWorld world(map.geometry, map.game);
    fastest = std::min(fastest, static_cast<double>(std::clock() - begin) * 1000 / CLOCKS_PER_SEC);
  }
  return fastest;
}

Result measure(const std::string& name, const std::string& seed) {
  const test::ScratchFolder scratch;
  const auto report = nlohmann::json::parse(
      test::run_peer({"traces", name, "--seed", seed, "--count", std::to_string(query_count), "--passes",
                      std::to_string(passes), "--brief", "--json", "--out", scratch.file("traces.tsv")}));
  const std::string table = scratch.read("traces.tsv");
  const std::vector<TraceQuery> queries = read_trace_queries(table, "traces.tsv");
  const MapContent map = read_map(name);
  const CollisionWorld world(map.geometry, map.game);
  return {.map = name,
          .engine_ns = report.at("kinds").at("(all)").at("collision_ns"),
          .own_ns = time_trace_queries(world, queries, passes),
          .build_ms = time_build(map),
          .agreement = test::compare_trace_tables(table, answer_trace_queries(world, queries))};
}

std::vector<std::string> installed_maps() {
  std::vector<std::string> names;
  std::istringstream lines(test::run_peer({"maps"}));
  for (std::string line; std::getline(lines, line);) names.push_back(line.substr(0, line.find('\t')));
  return names;
}

/// Returns whether every target is met.
bool summarize(const std::vector<Result>& results) {
  double log_sum = 0;
  for (const Result& result : results) log_sum += std::log(result.ratio());
  const double mean = std::exp(log_sum / static_cast<double>(results.size()));
  const Result slowest = std::ranges::min(results, {}, &Result::ratio);
  const Result furthest = std::ranges::min(results, {}, [](const Result& result) { return result.agreement.traces; });
  const Result largest = std::ranges::max(results, {}, &Result::build_ms);

  fmt::print("\n{} maps\n", results.size());
  fmt::print("geometric mean ratio {:8.2f}     target {}\n", mean, required_mean_ratio);
  fmt::print("lowest ratio         {:8.2f}     target {} ({})\n", slowest.ratio(), required_least_ratio, slowest.map);
  fmt::print("lowest agreement     {:8.3f} %   target {:g} ({})\n", 100 * furthest.agreement.traces,
             100 * test::required_trace_agreement, furthest.map);
  fmt::print("longest build        {:8.1f} ms  target {} ({})\n", largest.build_ms, longest_build_ms, largest.map);
  return mean >= required_mean_ratio && slowest.ratio() >= required_least_ratio &&
         furthest.agreement.traces >= test::required_trace_agreement && largest.build_ms < longest_build_ms;
}

bool run(std::vector<std::string> names) {
  std::string seed = "1";
  if (names.size() >= 2 && names[0] == "--seed") {
    seed = names[1];
    names.erase(names.begin(), names.begin() + 2);
  }
  if (names.empty()) names = installed_maps();
  if (names.empty()) throw std::runtime_error("no OpenArena maps are installed");

  fmt::print("{:<20}{:>10}{:>12}{:>8}{:>10}{:>14}{:>10}{:>10}\n", "map", "engine ns", "gentity ns", "ratio", "agree %",
             "with flags %", "exact %", "build ms");
  std::vector<Result> results;
  for (const std::string& name : names) {
    const Result& result = results.emplace_back(measure(name, seed));
    fmt::print("{:<20}{:10.0f}{:12.0f}{:8.2f}{:10.3f}{:14.3f}{:10.3f}{:10.1f}\n", name, result.engine_ns, result.own_ns,
               result.ratio(), 100 * result.agreement.traces, 100 * result.agreement.surfaces,
               100 * result.agreement.exact_fractions, result.build_ms);
    std::fflush(stdout);
  }
  return summarize(results);
}

}  // namespace
}  // namespace gentity

int main(int argc, char** argv) {
  try {
    return gentity::run({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_traces: %s\n", error.what());
    return 2;
  }
}
