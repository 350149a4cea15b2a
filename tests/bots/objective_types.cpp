// Bots score in the game types with objectives, by the goals that each type gives them.
#include <gtest/gtest.h>

#include "bots/bots.hpp"
#include "gentity/gentity.hpp"
#include "gentity/map_builder.hpp"

namespace gentity::test {
namespace {

/// A hall with a base at each end, and a wall in front of each base.
Map hall_with_objectives() {
  MapBuilder map;
  map.box({{-900, -400, -32}, {900, 400, 0}});
  for (const float side : {-1.0F, 1.0F}) {
    map.box({{-900, 400 * side - 16, 0}, {900, 400 * side + 16, 256}});
    map.box({{900 * side - 16, -400, 0}, {900 * side + 16, 400, 256}});
    map.box({{400 * side - 16, -150, 0}, {400 * side + 16, 150, 256}});
  }
  for (const auto& [colour, x] : {std::pair<std::string, std::string>("red", "-700"), {"blue", "700"}}) {
    map.entity("team_CTF_" + colour + "flag", {{"origin", x + " 0 24"}});
    map.entity("team_" + colour + "obelisk", {{"origin", x + " 0 0"}});
    map.entity("domination_point", {{"origin", x + " 0 24"}});
    for (const char* rest : {" 300 24", " -300 24"}) {
      map.entity("team_CTF_" + colour + "spawn", {{"origin", x + rest}});
      map.entity("info_player_deathmatch", {{"origin", x + rest}});
    }
  }
  map.entity("team_CTF_neutralflag", {{"origin", "0 0 24"}}).entity("team_neutralobelisk", {{"origin", "0 0 0"}});
  return map.build();
}

TEST(ObjectiveBots, ScoreInEachType) {
  const Map map = hall_with_objectives();
  for (const char* type : {"5", "6", "7", "11", "12"}) {
    Level level =
        open_level(map, {.settings = {{"g_gametype", type}, {"capturelimit", "2"}, {"g_obeliskHealth", "300"}}});
    bots::Bots team(bots::prepare(level));
    // In so small a hall, one enemy can break every hold of double domination.
    const Team third = std::string_view(type) == "11" ? Team::red : Team::blue;
    for (const Team side : {Team::red, Team::red, third}) team.add(level, {.team = side});
    while (level.now() < 240s && !match_outcome(level)) {
      team.play(level);
      level.frame();
    }
    EXPECT_TRUE(match_outcome(level)) << "g_gametype " << type;
  }
}

TEST(ObjectiveBots, FetchNoItemThatALoadOutHides) {
  MapBuilder room;
  room.box({{-600, -600, -32}, {600, 600, 0}}).entity("item_armor_body", {{"origin", "400 0 24"}});
  const Map map = room.entity("info_player_deathmatch", {{"origin", "-400 0 24"}}).build();
  for (const bool instagib : {false, true}) {
    Level level = open_level(map, {.settings = {{"g_instantgib", instagib ? "1" : "0"}}});
    bots::Bots team(bots::prepare(level));
    const int bot = team.add(level);
    bool fetched = false;
    while (level.now() < 3s) {
      team.play(level);
      level.frame();
      fetched = fetched || team.status(bot).doing.starts_with("fetch");
    }
    EXPECT_NE(fetched, instagib);
  }
}

TEST(ObjectiveBots, PlayRoundsToTheirEndWithoutATimeLimit) {
  const Map map = hall_with_objectives();
  for (const std::string type : {"8", "9", "10"}) {
    Level level = open_level(map, {.settings = {{"g_gametype", type}, {"elimination_roundtime", "0"}}});
    bots::Bots team(bots::prepare(level));
    for (int bot = 0; bot < 3; ++bot)
      team.add(level, {.team = type == "10" ? Team::free : bot == 0 ? Team::red : Team::blue});
    while (level.now() < 240s && round_number(level) < 3) {
      team.play(level);
      level.frame();
    }
    EXPECT_EQ(round_number(level), 3) << "g_gametype " << type;
  }
}

}  // namespace
}  // namespace gentity::test
