// What ET: Legacy's clients ask of the game, through a server: over a restart, in a pause and in the intermission.
#include <gmock/gmock.h>

#include <list>

#include "gentity/match.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

class LegacyCommands : public testing::Test {
 protected:
  Lan& start(const std::string& commands) {
    folder_.write_map("town");
    return folder_.start(commands + "; map town");
  }
  BareClient& join(const std::string& name, const std::string& team) {
    BareClient& client = clients_.emplace_back(*folder_.lan, std::vector<KeyValue>{{"name", name}});
    EXPECT_TRUE(client.enter()) << client.error;
    client.type("team " + team);
    return client;
  }
  static bool has_fire_team_overlay(const BareClient& client) {
    constexpr int fire_team_type = 57;
    return std::ranges::any_of(client.snapshot.entities, [](const net::et::WireEntity& entity) {
      return entity.get(net::et::EntityField::type) == fire_team_type;
    });
  }

 private:
  GameFolder folder_{GameKind::et};
  std::list<BareClient> clients_;
};

TEST_F(LegacyCommands, AFireTeamFromTheWarmUpIsStillThereInPlay) {
  constexpr int first_fire_team = 893;
  Lan& lan = start("g_warmup 8");
  BareClient& ann = join("Ann", "b");
  EXPECT_TRUE(ann.has_heard("Press L"));
  ann.type("vote yes");
  BareClient& bob = join("Bob", "b");
  bob.type("vote yes");
  const BareClient& cy = join("Cy", "b");
  ASSERT_FALSE(cy.has_heard("map_restart"));
  ann.heard.clear();
  ASSERT_TRUE(lan.play_until([&] { return cy.has_heard("map_restart"); }));
  lan.play(1s);
  EXPECT_EQ(cy.gamestate.configstrings.at(first_fire_team), R"(\id\0\l\0\p\0\c\0000000000000003)");
  EXPECT_TRUE(has_fire_team_overlay(ann) && has_fire_team_overlay(bob));
  EXPECT_FALSE(has_fire_team_overlay(cy));
  EXPECT_FALSE(ann.has_heard("connected"));
  bob.type("say_buddy go");
  EXPECT_TRUE(ann.has_heard("tchat \"^3go\" 1"));
}

TEST_F(LegacyCommands, ChatScoresAndChoicesWorkInAPause) {
  constexpr int first_player = 689;
  Lan& lan = start("g_warmup 0");
  BareClient& ann = join("Ann", "b");
  lan.type("pause");
  lan.play(200ms);
  ASSERT_TRUE(lan.level().paused());
  ann.heard.clear();
  for (const char* command : {"say back soon", "score", "team b 1"}) ann.type(command);
  EXPECT_TRUE(ann.has_heard("back soon"));
  EXPECT_TRUE(ann.has_heard("sc0 0 0 1 0 "));
  EXPECT_EQ(ann.info(first_player, "lc"), "1");
}

TEST_F(LegacyCommands, OneWhoComesDuringTheIntermissionIsDebriefedToo) {
  Lan& lan = start("g_warmup 0");
  join("Ann", "b");
  end_match(lan.level(), {.team = Team::blue, .reason = "a test"});
  lan.play(1s);
  BareClient& bob = join("Bob", "r");
  EXPECT_TRUE(bob.has_heard("during the intermission"));
  for (const char* request : {"impt", "impkd", "imwa", "imws 1", "score", "say good game"}) bob.type(request);
  for (const char* reply : {"impt 0 ", "impkd1 0 ", "imwa 0", "imws 0 ", "sc0 0 0 2 ", "good game"}) {
    EXPECT_TRUE(bob.has_heard(reply)) << reply;
  }
}

}  // namespace
}  // namespace gentity::test
