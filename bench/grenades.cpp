// Whether time grows in step with the number of missiles: 10,000 and 100,000 grenades, from launch to explosion.
#include <fmt/core.h>

#include <array>
#include <ctime>

#include "gentity/gentity.hpp"

namespace gentity {
namespace {

constexpr int repeats = 3;
constexpr std::array counts{10'000, 100'000};

struct Run {
  double ms = 0;
  int exploded = 0;
  std::uint64_t hash = 0;
};

/// Where items and spawn points are, which is in the open.
std::vector<Vec3> open_places() {
  const Level level = open_level(Map::load("oasago2"));
  std::vector<Vec3> places;
  for (const Entity entity : level.entities()) {
    const std::string_view name = level.classname(entity);
    if (name.starts_with("info_player") || name.starts_with("item_"))
      places.push_back(level.shared(entity).origin + Vec3{0, 0, 8});
  }
  return places;
}

Run throw_grenades(const Map& map, const std::vector<Vec3>& places, int count) {
  Level level = open_level(map);
  level.run(3s);
  level.apply(input::Join{});
  level.apply(input::Condition{.god = true});
  Random dice;
  std::vector<Input> shots;
  shots.reserve(count);
  for (int i = 0; i < count; ++i) {
    shots.emplace_back(input::Fire{.missile = map.game() == GameKind::et ? "hand_grenade" : "grenade",
                                   .from = places[dice.pick(places.size())],
                                   .direction = axes_of({-60 * dice.unit(), 360 * dice.unit(), 0}).forward});
  }

  const std::clock_t begin = std::clock();
  for (const Input& shot : shots) level.apply(shot);
  level.run(2500ms);
  Run run{.ms = static_cast<double>(std::clock() - begin) * 1000 / CLOCKS_PER_SEC, .hash = level.hash()};
  for (const Entity entity : level.entities()) {
    if (level.classname(entity) == "grenade" && level.has(entity, Trait::free_after_event)) ++run.exploded;
  }
  return run;
}

}  // namespace
}  // namespace gentity

int main() {
  using namespace gentity;
  const std::vector<Vec3> places = open_places();
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    const Map map = Map::load("oasago2", {.game = game});
    // The sizes take turns, so that a slow spell of the machine falls on both.
    std::array<Run, counts.size()> best;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      for (std::size_t size = 0; size < counts.size(); ++size) {
        const Run run = throw_grenades(map, places, counts[size]);
        if (repeat == 0 || run.ms < best[size].ms) best[size] = run;
      }
    }
    for (std::size_t size = 0; size < counts.size(); ++size) {
      fmt::print("{:<6}{:>7} grenades on oasago2: {:7.1f} ms, {} exploded by their fuse, hash {:016x}\n",
                 game == GameKind::et ? "W:ET" : "arena", counts[size], best[size].ms, best[size].exploded,
                 best[size].hash);
    }
    fmt::print("ratio {:.1f} (target: at most 13)\n", best[1].ms / best[0].ms);
  }
}
