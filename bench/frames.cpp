// A busy frame beside the stock server's, on the same inputs in the same run; then the loads that kill the stock
// server.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

constexpr int repeats = 5;

/// `peer` leaves the first five seconds out of its figures, so this does too.
Json play(const std::string& map, const std::string& inputs) {
  const Finished run = run_gentity({"run", map, "--inputs", inputs, "--warmup", "5", "--json"});
  if (run.status != 0) throw std::runtime_error(run.err);
  return Json::parse(run.out);
}

// The stock figure takes each frame's best of five runs; ours is the best whole run of five, which can only be slower.
void compare_frame(const std::string& map) {
  const ScratchFolder scratch;
  const std::string inputs = scratch.file("inputs.jsonl");
  const Json stock =
      Json::parse(run_peer({"frame", map, "--clients", "64", "--missiles", "150", "--save-inputs", inputs, "--json"}));
  Json best = play(map, inputs);
  for (int i = 1; i < repeats; ++i) best["mean_us"] = std::min(best["mean_us"], play(map, inputs)["mean_us"]);
  const double theirs = stock["mean_us"];
  const double ours = best["mean_us"];
  fmt::print("{:<16}{:>10.0f}{:>12.0f}{:>8.2f}   {}\n", map, theirs, ours, theirs / ours,
             best["hash"].get<std::string>());
}

void outlive(const Words& load) {
  constexpr int stock_game_error = 3;
  const ScratchFolder scratch;
  const std::string inputs = scratch.file("inputs.jsonl");
  Words command{
      "python3", reference_file("peer/peer"), "frame", "oasago2", "--clients", "64", "--repeat", "1", "--save-inputs",
      inputs};
  command.insert(command.end(), load.begin(), load.end());
  const bool died = run_program(command).status == stock_game_error;
  const Json ours = play("oasago2", inputs);
  fmt::print("{} {}: the stock server {}; gentity ran {} frames, with up to {} entities, at {:.0f} us a frame\n",
             load[0], load[1], died ? "dies" : "survives", ours["frames"].dump(), ours["peak_entities"].dump(),
             ours["mean_us"].get<double>());
}

}  // namespace
}  // namespace gentity::test

int main() try {
  using namespace gentity::test;
  fmt::print("{:<16}{:>10}{:>12}{:>8}   (64 clients, 150 missiles; target: 3)\n", "map", "stock us", "gentity us",
             "ratio");
  for (const char* map : {"oa_dm1", "oasago2", "am_underworks2"}) compare_frame(map);
  outlive({"--missiles", "400"});
  outlive({"--weapons", "machinegun"});
  outlive({"--weapons", "nailgun"});
  outlive({"--missiles", "20000"});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
