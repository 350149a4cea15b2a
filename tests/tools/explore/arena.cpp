// `explore` on arena maps.
#include <gmock/gmock.h>

#include "support/map_text.hpp"
#include "tools/explore/explore.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A hall 2048 units long, walled off from the rest of the floor, with two deathmatch points at its west end.
class ArenaHall : public testing::Test {
 protected:
  ArenaHall() {
    text.block({{-2064, -2064, 0}, {-2048, -1776, 900}}).block({{0, -2064, 0}, {16, -1776, 900}});
    text.block({{-2048, -2064, 0}, {0, -2048, 900}}).block({{-2048, -1792, 0}, {0, -1776, 900}});
    text.add("info_player_deathmatch", {{"origin", "-1900 -1900 24"}});
  }

  [[nodiscard]] explore::Exploration explored(const std::vector<KeyValue>& settings = {}) const {
    return explore::explore_map(Map::from_source(text.text(), "hall.map", GameKind::arena),
                                {.level = {.settings = settings}});
  }

  [[nodiscard]] std::vector<std::string> findings() const {
    std::vector<std::string> all;
    for (const Diagnostic& finding : diagnostics_of(explored())) {
      all.push_back(std::string(to_string(finding.severity)) + ' ' + finding.rule + ' ' +
                    std::to_string(finding.entity.value_or(-1)));
    }
    return all;
  }

  void add_bases() {
    text.add("team_CTF_redspawn", {{"origin", "-1800 -1920 24"}})
        .add("team_CTF_redflag", {{"origin", "-1700 -1920 24"}});
    text.add("team_CTF_bluespawn", {{"origin", "-420 -1920 24"}})
        .add("team_CTF_blueflag", {{"origin", "-100 -1920 24"}});
  }

  MapText text;
};

TEST_F(ArenaHall, AnItemOutOfReachIsReportedUnlessItIsGivenOrIgnored) {
  const auto high = [](const std::string& key, const std::string& value) {
    return std::vector<KeyValue>{{"origin", "-1000 -1920 500"}, {"spawnflags", "1"}, {key, value}};
  };
  text.add("item_quad", high("count", "30")).add("item_health", {{"origin", "-1000 -1920 24"}});
  text.add("item_haste", high("_gentity_ignore", "unreachable-item"));
  text.add("weapon_railgun", high("targetname", "gift")).add("target_give", {{"target", "gift"}});
  EXPECT_THAT(findings(), ElementsAre("warning unreachable-item 3"));
  EXPECT_EQ(explored().suppressed, 1U);
}

TEST_F(ArenaHall, EachTeamGetsItsTimeToTheFlagsAndTheMainItems) {
  add_bases();
  text.add("item_armor_body", {{"origin", "-1160 -1920 24"}}).add("item_armor_shard", {{"origin", "-1100 -1920 24"}});
  const explore::Exploration exploration = explored({{"g_gametype", "4"}});
  EXPECT_THAT(exploration.findings, IsEmpty());
  std::map<std::string, float> seconds;
  for (const explore::TravelTime& time : exploration.times) seconds[time.team + ' ' + time.name] = time.seconds;
  EXPECT_EQ(seconds.size(), 6U);
  // A player runs 320 units a second.
  EXPECT_NEAR(seconds["red team_CTF_blueflag"], 1700.0 / 320, 0.4);
  EXPECT_NEAR(seconds["blue team_CTF_redflag"], 1280.0 / 320, 0.4);
  EXPECT_NEAR(seconds["red item_armor_body"], 640.0 / 320, 0.4);
  EXPECT_THAT(as_text(exploration), HasSubstr("team_CTF_blueflag at (-100 -1920"));
}

TEST_F(ArenaHall, AWallBetweenTheBasesCutsOffBothFlags) {
  add_bases();
  text.block({{-1000, -2048, 0}, {-984, -1792, 900}});
  EXPECT_THAT(findings(), UnorderedElementsAre("warning unreachable-objective 4", "warning unreachable-objective 6"));
}

TEST_F(ArenaHall, AFlagThatCannotBeBroughtHomeIsReported) {
  text.block({{-1000, -2048, 0}, {0, -1792, 128}});
  text.add("team_CTF_redspawn", {{"origin", "-1800 -1920 24"}}).add("team_CTF_redflag", {{"origin", "-1700 -1920 24"}});
  text.add("team_CTF_bluespawn", {{"origin", "-420 -1920 152"}})
      .add("team_CTF_blueflag", {{"origin", "-100 -1920 152"}});
  EXPECT_THAT(as_text(explored()), HasSubstr("no route back from it to the blue flag"));
}

TEST_F(ArenaHall, ASpawnPointIsAWarningIfItIsShutInAndANoteIfItCanOnlyBeLeft) {
  text.block({{-400, -2048, 0}, {-384, -1792, 900}}).add("info_player_deathmatch", {{"origin", "-200 -1920 24"}});
  text.block({{-1000, -2048, 0}, {-400, -1792, 128}}).add("info_player_deathmatch", {{"origin", "-700 -1920 152"}});
  EXPECT_THAT(findings(), ElementsAre("warning unreachable-spawn 3", "note unreachable-spawn 4"));
}

TEST_F(ArenaHall, AHoleWithNoWayOutIsAPitUnlessItKills) {
  // Steps lead up to a platform, which ends 160 units short of the wall.
  for (int step = 1; step <= 8; ++step) {
    const auto height = static_cast<float>(16 * step);
    text.block({{-1200 + 4 * height, -2048, 0}, {-160, -1792, height}});
  }
  EXPECT_THAT(findings(), ElementsAre("warning pit -1"));
  text.add("trigger_hurt", {{"dmg", "1000"}}, Bounds{{-160, -2048, 0}, {0, -1792, 32}});
  EXPECT_THAT(findings(), IsEmpty());
}

}  // namespace
}  // namespace gentity::test
