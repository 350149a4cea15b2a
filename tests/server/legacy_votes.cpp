// What ET: Legacy's votes and game types ask of the server is carried out.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <list>

#include "gentity/et/match.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;

class LegacyVotes : public testing::Test {
 protected:
  LegacyVotes() {
    for (const char* map : {"town", "beach", "hill"}) folder_.write_map(map);
  }

  /// With one player, whose every vote passes.
  Lan& start(std::string_view commands) {
    Lan& lan = folder_.start(fmt::format("g_warmup 0; g_intermissionTime 2; sv_floodProtect 0; {}", commands));
    join("Ann", "r");
    return lan;
  }
  BareClient& join(const std::string& name, std::string_view team) {
    BareClient& client = clients_.emplace_back(*folder_.lan, std::vector<KeyValue>{{"name", name}});
    EXPECT_TRUE(client.enter()) << client.error;
    client.type(fmt::format("team {}", team));
    return client;
  }
  BareClient& ann() { return clients_.front(); }
  /// Returns the map that is played afterwards.
  std::string call(std::string_view vote) {
    ann().type(fmt::format("callvote {}", vote));
    return follow(3s);
  }
  /// Plays, and lets the player load any new map.
  std::string follow(Time span) {
    const int gamestates = ann().gamestates;
    folder_.lan->play(span);
    if (ann().gamestates != gamestates) {
      EXPECT_TRUE(ann().enter()) << ann().error;
    }
    return folder_.lan->level().map().name();
  }

  GameFolder folder_{GameKind::et};
  std::list<BareClient> clients_;
};

TEST_F(LegacyVotes, AVotedSettingOutlastsTheMapAndAVotedMapKeepsTheRotation) {
  Lan& lan = start(R"(map town; set nextmap "map hill")");
  call("friendlyfire 0");
  EXPECT_EQ(call("map beach"), "beach");
  EXPECT_EQ(ann().info(0, "g_friendlyFire"), "0");
  EXPECT_EQ(call("nextmap"), "hill");
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(LegacyVotes, AGameTypeAndAConfigAreLoaded) {
  folder_.files.write("legacy/configs/league.cfg", "g_maxlives 3\n");
  Lan& lan = start("vote_configs league; map town");
  call("gametype 3");
  EXPECT_EQ(ann().info(0, "g_gametype"), "3");
  call("config league");
  EXPECT_EQ(ann().info(0, "g_maxlives"), "3");
  EXPECT_EQ(et::respawns_left(lan.level(), ann().player()), 2);
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(LegacyVotes, CampaignsAreStartedRestartedAndLeft) {
  folder_.write_pak("etmain/tours.pk3", {{"scripts/tours.campaign", R"({ shortname north maps "beach;town" }
                                                                       { shortname south maps "hill" })"}});
  Lan& lan = start("map town");
  EXPECT_EQ(call("campaign north"), "beach");
  EXPECT_EQ(call("nextmap"), "town");
  EXPECT_EQ(call("restartcampaign"), "beach");
  lan.type(R"(set nextcampaign "campaign south")");
  EXPECT_EQ(call("nextcampaign"), "hill");
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(LegacyVotes, AKickedPlayerIsDropped) {
  start("map town");
  const BareClient& bob = join("Bob", "b");
  call("kick bob");
  EXPECT_THAT(bob.error, HasSubstr("kicked"));
}

TEST_F(LegacyVotes, TheIntermissionsBallotChoosesAnInstalledMap) {
  Lan& lan = start("g_gametype 6; g_excludedMaps :hill:; g_intermissionTime 4; map town");
  call("surrender");
  ann().type("immaplist");
  EXPECT_TRUE(ann().has_heard("immaplist 0 beach 0 -1 0"));
  ann().type("mapvote 0");
  EXPECT_EQ(follow(4s), "beach");
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(LegacyVotes, LastManStandingRestartsUntilItsMatchesArePlayed) {
  Lan& lan = start(R"(g_gametype 5; g_lms_matchlimit 1; map town; set nextmap "map hill")");
  call("surrender");
  EXPECT_EQ(follow(2s), "town");
  EXPECT_EQ(ann().info(21, "g_currentRound") + ann().gamestate.configstrings[24], "11");
  call("surrender");
  EXPECT_EQ(follow(2s), "hill");
  EXPECT_EQ(et::match_status(lan.level()).allied_wins, 0);
}

}  // namespace
}  // namespace gentity::test
