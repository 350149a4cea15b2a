// What recording costs a level, how large the file gets, and how long a seek takes.
#include <fmt/core.h>

#include <ctime>
#include <random>

#include "app/demo.hpp"
#include "gentity/gentity.hpp"
#include "replay/playback.hpp"
#include "support/memory.hpp"
#include "support/outside.hpp"

namespace gentity {
namespace {

constexpr int seeks = 20;
constexpr double longest_seek_ms = 1000;

struct Scene {
  std::string_view name;
  int players = 0;
  Time command_interval{};
  int grenades = 0;
  Time length{};
};

double ms_since(std::clock_t begin) { return 1000 * static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC; }

/// Players who run, turn and shoot as people do: the view changes with every command, and the keys now and then.
class Driver {
 public:
  explicit Driver(const Scene& scene) : scene_(scene) {}

  void begin(Level& level) {
    for (int client = 0; client < scene_.players; ++client) level.apply(input::Join{.client = client});
    for (int grenade = 0; grenade < scene_.grenades; ++grenade) {
      level.apply(input::Fire{.missile = "grenade",
                              .from = {between(-900, -100), between(-200, 700), 20},
                              .velocity = Vec3{between(-200, 200), between(-200, 200), 100},
                              .fuse = scene_.length + 1s});
    }
  }

  void play_frame(Level& level) {
    for (; sent_ + scene_.command_interval <= level.next_frame_time(); sent_ += scene_.command_interval) {
      for (int client = 0; client < scene_.players; ++client) {
        Command& keys = keys_.at(client);
        keys.time = sent_ + scene_.command_interval;
        keys.weapon = level.player_state(level.player(client))->weapon;
        keys.angles[0] = static_cast<int>(between(-20, 20));
        keys.angles[1] += static_cast<int>(between(-60, 120));
        if (chance_() % 50 == 0) keys.forward = static_cast<std::int8_t>(chance_() % 4 == 0 ? -127 : 127);
        if (chance_() % 50 == 0) keys.buttons = chance_() % 3 == 0 && scene_.grenades == 0 ? button::attack : 0;
        level.apply(input::Move{client, keys});
      }
    }
    level.frame();
  }

 private:
  float between(float low, float high) { return low + (high - low) * static_cast<float>(chance_() % 1000) / 1000; }

  const Scene& scene_;
  std::mt19937 chance_{1};
  std::array<Command, max_clients> keys_{};
  Time sent_{};
};

Map yard() {
  std::vector<EntityEdit> spots;
  for (int x = -900; x < 0; x += 100) {
    for (int y = -200; y <= 700; y += 100) {
      spots.push_back({.keys = {{"classname", "info_player_deathmatch"}, {"origin", fmt::format("{} {} 25", x, y)}}});
    }
  }
  return demo_map(GameKind::arena).edited(spots);
}

struct Cost {
  double mean_ms = 0;
  double longest_ms = 0;
  std::int64_t heap_growth = 0;  ///< In bytes, over the second half.
  std::uint64_t hash = 0;
};

Cost play(const Scene& scene, replay::Recorder* recorder) {
  const LevelOptions options{.settings = {{"fraglimit", "0"}, {"timelimit", "0"}}};
  Level level = open_level(yard(), recorder != nullptr ? recorder->attach(options) : options);
  if (recorder != nullptr) recorder->begin(level);
  Driver driver(scene);
  driver.begin(level);

  const auto heap = [] { return static_cast<std::int64_t>(test::heap_bytes()); };
  const std::int64_t frames = scene.length / options.frame_length;
  Cost cost;
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    if (frame == frames / 2) cost.heap_growth = -heap();
    const std::clock_t begin = std::clock();
    driver.play_frame(level);
    if (recorder != nullptr) recorder->end_frame();
    const double ms = ms_since(begin);
    cost.mean_ms += ms / static_cast<double>(frames);
    cost.longest_ms = std::max(cost.longest_ms, ms);
  }
  cost.heap_growth += heap();
  if (recorder != nullptr) recorder->finish();
  cost.hash = level.hash();
  return cost;
}

bool measure(const Scene& scene) {
  const test::ScratchFolder scratch;
  const std::string path = scratch.file("bench.rec");
  const Cost plain = play(scene, nullptr);
  replay::Recorder recorder(path);
  const Cost recorded = play(scene, &recorder);

  std::clock_t begin = std::clock();
  replay::Playback playback(replay::Recording::open(path));
  const double opening = ms_since(begin);
  double slowest = 0;
  std::mt19937 chance(1);
  const std::vector<replay::RecordingPosition> saves = playback.recording().saves();
  for (int seek = 0; seek < seeks; ++seek) {
    // The frame before a save is the farthest from the save before it.
    const std::int64_t frame = saves.at(1 + chance() % (saves.size() - 1)).frame - 1;
    begin = std::clock();
    playback.seek(frame);
    slowest = std::max(slowest, ms_since(begin));
  }
  playback.seek(playback.last().frame);
  begin = std::clock();
  if (playback.level().hash() != plain.hash) throw std::runtime_error("the replay ends in another state");
  const double hashing = ms_since(begin);

  const double megabytes = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
  fmt::print("{}, {} s, hash {:016x}\n", scene.name, scene.length / 1s, plain.hash);
  fmt::print("  a frame           {:8.3f} ms of CPU, at most {:.1f}\n", plain.mean_ms, plain.longest_ms);
  fmt::print("  recorded          {:8.3f} ms of CPU, at most {:.1f}\n", recorded.mean_ms, recorded.longest_ms);
  fmt::print("  one hash          {:8.3f} ms, of {} entities\n", hashing, playback.level().entity_count());
  fmt::print("  the file          {:8.1f} MB, {:.1f} a minute\n", megabytes, megabytes * 60 / to_seconds(scene.length));
  fmt::print("  heap, second half {:+8} kB; {:+} without recording\n", recorded.heap_growth / 1000,
             plain.heap_growth / 1000);
  fmt::print("  opening           {:8.1f} ms\n", opening);
  fmt::print("  slowest seek      {:8.1f} ms     target {}\n", slowest, longest_seek_ms);
  return slowest < longest_seek_ms;
}

}  // namespace
}  // namespace gentity

int main() {
  using std::chrono_literals::operator""ms;
  using std::chrono_literals::operator""s;
  try {
    const bool crowd = gentity::measure({"64 players at 125 commands a second", 64, 8ms, 0, 900s});
    const bool grenades = gentity::measure({"50,000 grenades", 1, 50ms, 50'000, 60s});
    return crowd && grenades ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_replay: %s\n", error.what());
    return 2;
  }
}
