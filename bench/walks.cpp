// How closely a player stays with the stock server's, running freely from the same random inputs.
//
//   bench_walks [SEED [MAP...]]     every fourth installed OpenArena map if none is named
#include <fmt/core.h>

#include "engine/content/map_content.hpp"
#include "support/outside.hpp"
#include "support/recording.hpp"

namespace gentity::test {
namespace {

struct Variant {
  const char* frame_ms;
  const char* pmove_float;
};

constexpr std::array<Variant, 4> variants{{{"50", "0"}, {"50", "1"}, {"8", "0"}, {"8", "1"}}};

WalkAgreement walk(const std::string& map, const std::string& inputs, const Variant& variant) {
  const std::string setting = std::string("pmove_float=") + variant.pmove_float;
  return walk_agreement(
      run_peer({"record", map, "--inputs", inputs, "--frame-ms", variant.frame_ms, "--cvar", setting}),
      record_with_gentity(map, inputs, {"--frame-ms", variant.frame_ms, "--set", setting}));
}

void compare(const std::string& seed, const std::vector<std::string>& maps) {
  fmt::print("{:<18}", "% within 0.1");
  for (const Variant& variant : variants)
    fmt::print("{:>16}", fmt::format("{} ms, float {}", variant.frame_ms, variant.pmove_float));
  std::array<WalkAgreement, variants.size()> totals;
  for (const std::string& map : maps) {
    const ScratchFolder scratch;
    const std::string inputs = scratch.write("walk.jsonl", run_peer({"walk", map, "--seed", seed}));
    fmt::print("\n{:<18}", map);
    for (std::size_t i = 0; i < variants.size(); ++i) {
      const WalkAgreement agreement = walk(map, inputs, variants.at(i));
      totals.at(i) += agreement;
      fmt::print("{:>16.2f}", 100 * agreement.share());
    }
  }
  fmt::print("\n{:<18}", "all (target: 99)");
  for (const WalkAgreement& total : totals) fmt::print("{:>16.2f}", 100 * total.share());
  fmt::print("\n");
}

}  // namespace
}  // namespace gentity::test

int main(int argc, char** argv) try {
  std::vector<std::string> maps(argv + std::min(argc, 2), argv + argc);
  const std::vector<std::string> installed = gentity::list_maps();
  for (std::size_t i = 0; argc <= 2 && i < installed.size(); i += 4) maps.push_back(installed[i]);
  gentity::test::compare(argc > 1 ? argv[1] : "7", maps);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
