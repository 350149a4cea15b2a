// Plays the scenes of ET: Legacy's players, and compares every field of the player state in every frame.
//
// To look into some of them, set GENTITY_SCENES to a filter such as "flat", "weapons-axis/mortar" or "/ladder/", and
// GENTITY_SCENE_FRAMES to how many of each scene's differing frames are to be printed.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "net/et/scene_player.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

constexpr std::string_view unrecorded_lift = "a tossed pack's lift is a random number that was not recorded";

/// The scenes that do not match, each with its reason.
constexpr auto scene_exceptions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"terrain-tc_base/slope/tc_base/slope-across-57", "a last-bit difference in a trace makes the player step up"},
    {"terrain-te_valhalla/slope/te_valhalla/slope-up-26", "a last-bit difference in a trace keeps the player grounded"},
    {"walks-supply/run/supply/walk-run-0", "a chair that the player shoves goes farther than our 4 units"},
    {"weapons-allies/run/supply/medic-health_pack-run", unrecorded_lift},
    {"weapons-allies/hold/supply/fieldops-ammo_pack-hold", unrecorded_lift},
    {"weapons-allies/hold/supply/medic4-health_pack-hold", unrecorded_lift},
    {"weapons-allies/hold/supply/fieldops4-ammo_pack-hold", unrecorded_lift},
    {"weapons-axis/run/supply/medic-health_pack-run", unrecorded_lift},
    {"weapons-axis/random/supply/fieldops-ammo_pack-random", unrecorded_lift},
    {"weapons-axis/hold/supply/fieldops-ammo_pack-hold", unrecorded_lift},
    {"weapons-axis/random/supply/medic-health_pack-random", "our pack crosses the view, and shows a hint"},
    {"weapons-allies/hold/supply/soldier4-flamethrower-hold",
     "our flames do not come back off a wall to burn the player"},
    {"mg42/mg42/erdenberg_t2/mg42-0-arc-8", "the seat behind a swinging gun is one unit off in some frames"},
    {"mg42/mg42/tc_base/mg42-1-mount-8", "the speed of a player who is stuck in the tripod is 0.012 off"},
});

std::string scene_setting(const char* name, const char* usual) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value != nullptr ? value : usual;
}

TEST(RecordedMoves, MatchInEveryFieldOfEveryFrame) {
  NEEDS_REFERENCE_DATA();
  const std::string filter = scene_setting("GENTITY_SCENES", "");
  const std::size_t most_lines = std::stoul(scene_setting("GENTITY_SCENE_FRAMES", "1"));
  SceneMaps maps;
  int played = 0;
  int matched = 0;
  std::string report;
  for_each_recorded_scene(filter, [&](const RecordedScene& scene) {
    const std::vector<std::string> lines = play_scene(maps.named(scene.header.at("map")), scene, most_lines);
    ++played;
    matched += lines.empty() ? 1 : 0;
    const bool is_excepted =
        std::ranges::any_of(scene_exceptions, [&](const auto& each) { return each.first == scene.name; });
    if (is_excepted && lines.empty()) report += scene.name + " matches, so it is no exception\n";
    if (is_excepted && filter.empty()) return;
    for (const std::string& line : lines) report.append(scene.name).append(" ").append(line).append("\n");
  });
  std::cout << report << matched << " of " << played << " scenes match\n";
  EXPECT_TRUE(report.empty());
  EXPECT_GT(played, 0);
  if (filter.empty()) {
    EXPECT_GE(played, 1618);
    EXPECT_GE(matched * 100, played * 99);
  }
}

}  // namespace
}  // namespace gentity::net::et
