// Whether time and memory grow in proportion, from the largest real files to ten copies of them side by side.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <functional>

#include "copied_maps.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"

namespace gentity {
namespace {

constexpr int many = 10;
/// Trees and sorting add a logarithm, and the caches a little more. What is quadratic grows a hundredfold.
constexpr double most_growth = 15;

struct Cost {
  double milliseconds = 0;  ///< Of CPU time.
  double mebibytes = 0;     ///< At the peak.
};

/// A child begins with its parent's peak of memory, so whatever needs much is done in one.
Cost in_child(const std::function<bool()>& succeeds) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) _exit(succeeds() ? 0 : 1);
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) throw std::runtime_error("a run failed");
  const auto milliseconds = [](timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; };
  return {milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime), usage.ru_maxrss / 1024.0};
}

/// The least of a few tries. Status 1 is `check` having found faults.
Cost cost_of(const std::string& command, const std::string& map) {
  Cost least{INFINITY, INFINITY};
  for (int tries = 0; tries < 3; ++tries) {
    const Cost cost = in_child([&] {
      const test::Finished run = test::run_gentity({command, map, "--game", "et", "--json"});
      if (run.status > 1) fmt::print(stderr, "{}", run.err);
      return run.status <= 1;
    });
    least = {std::min(least.milliseconds, cost.milliseconds), std::min(least.mebibytes, cost.mebibytes)};
  }
  return least;
}

bool measure(std::string_view title, const char* map, void (*write)(const test::ScratchFolder&, int copies)) {
  const test::ScratchFolder one;
  const test::ScratchFolder ten;
  const std::string empty = one.write("empty.map", test::MapText().text());
  in_child([&] {
    write(one, 1);
    write(ten, many);
    return true;
  });
  bool met = true;
  for (const char* command : {"run", "check"}) {
    const Cost base = cost_of(command, empty);
    const Cost small = cost_of(command, one.file(map));
    const Cost large = cost_of(command, ten.file(map));
    const auto growth = [&](double Cost::* part) { return (large.*part - base.*part) / (small.*part - base.*part); };
    const bool in_proportion = growth(&Cost::milliseconds) <= most_growth && growth(&Cost::mebibytes) <= most_growth;
    fmt::print("{:28} {:6} {:6.0f} {:6.0f} {:6.1f} {:7.1f} {:7.1f} {:6.1f}{}\n", title, command, small.milliseconds,
               large.milliseconds, growth(&Cost::milliseconds), small.mebibytes, large.mebibytes,
               growth(&Cost::mebibytes), in_proportion ? "" : "  MISSED");
    met = met && in_proportion;
  }
  return met;
}

}  // namespace
}  // namespace gentity

int main() try {
  using namespace gentity;
  if (!test::has_reference_data()) throw std::runtime_error("this needs the reference data");
  fmt::print("Growth is net of an empty map's cost, and should be at most {}.\n", most_growth);
  fmt::print("{:35} {:>6} {:>6} {:>6} {:>7} {:>7} {:>6}\n", "", "ms", "x10", "growth", "MiB", "x10", "growth");
  const bool compiled = measure("sw_battery_b4, with script", "maps/big.bsp", write_compiled_map);
  const bool source = measure("tc_base's source", "maps/big.map", write_source);
  const bool script = measure("railgun's script", "maps/big.map", write_script);
  return compiled && source && script ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
