// What the inspector's page waits for, over HTTP: seeking in a 15-minute recording, and a level of 100,000 entities.
#include <fmt/core.h>

#include "gentity/gentity.hpp"
#include "replay/recorder.hpp"
#include "support/inspector/served.hpp"
#include "support/outside.hpp"

namespace gentity {
namespace {

constexpr Time round_length = std::chrono::minutes(15);
constexpr int players = 32;
constexpr int seeks = 100;
constexpr double seek_target_ms = 1000;
constexpr int crowd = 100'000;
constexpr int passes = 9;

double ms_of(const std::function<void()>& deed) {
  const auto begin = std::chrono::steady_clock::now();
  deed();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begin).count();
}

/// Everyone runs, turns and shoots at random, and a grenade is thrown each second.
void play_frame(Level& level, Random& dice, std::span<Command> held) {
  for (int client = 0; client < players; ++client) {
    Command& command = held[client];
    if (dice.pick(20) == 0) {
      command = {.angles = {0, static_cast<std::uint16_t>(dice.pick(65'536)), 0},
                 .buttons = dice.pick(4) == 0 ? button::attack : std::uint16_t{},
                 .forward = 127};
    }
    command.time = level.next_frame_time();
    level.apply(input::Move{client, command});
  }
  if (level.now() % 1s == 0ms) {
    const int client = static_cast<int>(dice.pick(players));
    level.apply(input::Fire{client, "hand_grenade", level.shared(level.player(client)).origin, {1, 0, 1}});
  }
  level.frame();
}

void record_round(const std::string& file) {
  const std::string map = test::reference_file("data/et/pk3/supply.pk3");
  replay::Recorder recorder(file, {.origin = {map}});
  Level level = open_level(Map::load(map), recorder.attach({}));
  recorder.begin(level);
  for (int client = 0; client < players; ++client) {
    level.apply(input::Join{.client = client, .team = client % 2 == 0 ? Team::red : Team::blue});
  }
  Random dice;
  for (std::array<Command, players> held{}; level.now() < round_length; recorder.end_frame())
    play_frame(level, dice, held);
  recorder.finish();
}

/// The seeks begin as soon as the recording is open, while its events are still being read.
bool time_seeks() {
  const test::ScratchFolder folder;
  const std::string file = folder.file("round.rec");
  record_round(file);
  std::optional<test::ServedViewer> page;
  const double opening = ms_of([&] { page.emplace(file); });

  Random dice;
  std::vector<double> times;
  for (int i = 0; i < seeks; ++i) {
    const std::int64_t time = static_cast<std::int64_t>(dice.unit() * (round_length / 50ms)) * 50;
    times.push_back(ms_of([&] {
      page->post("seek", {{"t", time}});
      if (page->head_of("scene")["t"] != time) throw std::runtime_error("a seek went astray");
    }));
  }
  std::ranges::sort(times);
  page->post("seek", {{"t", round_length.count()}});
  fmt::print("supply: 15 minutes of {} players in {:.1f} MB, hash {}\n", players,
             std::filesystem::file_size(file) / 1e6, page->get("hash")["hash"].get<std::string>());
  fmt::print("{:28}{:8.1f} ms\n", "open", opening);
  fmt::print("{:28}{:8.1f} ms, the median of {}\n", "seek and fetch the scene", times[seeks / 2], seeks);
  fmt::print("{:28}{:8.1f} ms, target {}\n", "the slowest of those", times.back(), seek_target_ms);
  return times.back() < seek_target_ms;
}

inspector::LevelSource stage_crowd() {
  InputScript script{.length = 0ms};
  script.steps.push_back({.input = input::Join{.team = Team::blue}});
  Random dice;
  for (int i = 0; i < crowd; ++i) {
    script.steps.push_back(
        {.input = input::Fire{.missile = "hand_grenade",
                              .from = {-800 + 700 * dice.unit(), -400 + 700 * dice.unit(), 120},
                              .direction = axes_of({-60 * dice.unit(), 360 * dice.unit(), 0}).forward,
                              .fuse = 60s}});
  }
  return {.map = demo_map(), .script = std::move(script)};
}

void time_crowd() {
  test::ServedViewer page(stage_crowd);
  const test::Json status = page.post("seek", {{"t", 1000}});
  fmt::print("\nthe built-in level with {} entities, grenades in flight; the median of {}\n",
             status["entities"].get<int>(), passes);
  const auto report = [](std::string_view what, const std::function<httplib::Result()>& request) {
    std::vector<double> times(passes);
    std::size_t bytes = 0;
    for (double& time : times) {
      time = ms_of([&] {
        const httplib::Result reply = request();
        if (!reply || reply->status != inspector::http_status::ok) throw std::runtime_error("a request failed");
        bytes = reply->body.size();
      });
    }
    std::ranges::sort(times);
    fmt::print("{:28}{:8.1f} ms {:9} bytes\n", what, times[passes / 2], bytes);
  };
  for (const std::string route : {"scene", "entities?offset=99000", "entities?search=gate", "entity?entity=50000",
                                  "events?entity=50000", "timeline?columns=600", "census"}) {
    report(route, [&] { return page.http.Get("/api/" + route); });
  }
  report("step, recording it", [&] { return page.http.Post("/api/step", "{}", "application/json"); });
  report("step back", [&] { return page.http.Post("/api/step", R"({"frames":-1})", "application/json"); });
}

}  // namespace
}  // namespace gentity

int main() {
  try {
    const bool fast_enough = gentity::time_seeks();
    gentity::time_crowd();
    return fast_enough ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_inspector: %s\n", error.what());
    return 2;
  }
}
