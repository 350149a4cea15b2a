// A busy frame beside the stock server's, on the same inputs in the same run; the cost of each further missile; then
// the loads that kill the stock server.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/outside.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

constexpr int repeats = 5;
constexpr int stock_game_error = 3;
/// The seconds that both sides leave out: by then the grenades explode as fast as they are launched.
constexpr const char* warmup = "5";

/// A workload that `peer frame` makes up and plays on the stock server, with 64 clients.
class Workload {
 public:
  Workload(std::string map, const Words& options) : map_(std::move(map)) {
    Words command{
        "python3",       source_file("tools/peer/peer"), "frame", map_, "--clients", "64", "--warmup", warmup, "--json",
        "--save-inputs", scratch_.file("inputs.jsonl")};
    command.insert(command.end(), options.begin(), options.end());
    stock_ = run_program(command);
    if (stock_.status != 0 && !kills_stock()) throw std::runtime_error(stock_.err);
  }

  [[nodiscard]] bool kills_stock() const { return stock_.status == stock_game_error; }

  /// Its figures take each frame's best of five runs.
  [[nodiscard]] double stock(const char* figure) const {
    if (kills_stock()) throw std::runtime_error(stock_.err);
    return Json::parse(stock_.out).at(figure);
  }

  /// Ours are those of the best whole run, which can only be slower.
  [[nodiscard]] Json play(int runs = repeats) const {
    Json best;
    for (int i = 0; i < runs; ++i) {
      const Finished run =
          run_gentity({"run", map_, "--inputs", scratch_.file("inputs.jsonl"), "--warmup", warmup, "--json"});
      if (run.status != 0) throw std::runtime_error(run.err);
      if (Json figures = Json::parse(run.out); i == 0 || figures["mean_us"] < best["mean_us"])
        best = std::move(figures);
    }
    return best;
  }

 private:
  std::string map_;
  ScratchFolder scratch_;
  Finished stock_;
};

void compare_frame(const std::string& map) {
  const Workload workload(map, {"--missiles", "150"});
  const Json best = workload.play();
  const double theirs = workload.stock("mean_us");
  const double ours = best["mean_us"];
  fmt::print("{:<16}{:>10.0f}{:>12.0f}{:>8.2f}   {}\n", map, theirs, ours, theirs / ours,
             best["hash"].get<std::string>());
}

/// What a stream of grenades adds to a frame, divided by the number launched within one fuse.
void compare_further_missiles(const std::string& map) {
  constexpr int few = 300;
  constexpr int many = 100'000;
  const Workload none(map, {"--seconds", "15"});
  const Workload some(map, {"--seconds", "15", "--missiles", std::to_string(few)});
  const Workload swarm(map, {"--seconds", "7", "--missiles", std::to_string(many), "--repeat", "1"});
  const Json best = swarm.play(3);
  const double theirs = (some.stock("mean_us") - none.stock("mean_us")) * 1000 / few;
  const double ours = (best["mean_us"].get<double>() - none.play()["mean_us"].get<double>()) * 1000 / many;
  fmt::print("each further missile on {}, per frame: stock {:.0f} ns at {}; gentity {:.0f} ns at {} ({} entities)\n",
             map, theirs, few, ours, many, best["peak_entities"].dump());
  fmt::print("ratio {:.1f} (target: 5)\n", theirs / ours);
}

void outlive(const std::string& option, const std::string& value) {
  const Workload workload("oasago2", {option, value, "--repeat", "1"});
  const Json ours = workload.play(1);
  fmt::print("{} {}: the stock server {}; gentity ran {} frames, with up to {} entities, at {:.0f} us a frame\n",
             option, value, workload.kills_stock() ? "dies" : "survives", ours["frames"].dump(),
             ours["peak_entities"].dump(), ours["mean_us"].get<double>());
}

}  // namespace
}  // namespace gentity::test

int main() try {
  using namespace gentity::test;
  fmt::print("{:<16}{:>10}{:>12}{:>8}   (64 clients, 150 missiles; target: 6)\n", "map", "stock us", "gentity us",
             "ratio");
  for (const char* map : {"oa_dm1", "oasago2", "am_underworks2"}) compare_frame(map);
  compare_further_missiles("oasago2");
  outlive("--missiles", "400");
  outlive("--weapons", "machinegun");
  outlive("--weapons", "nailgun");
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
