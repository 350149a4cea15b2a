// User info, chat, players' commands, and the lines of games.log.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/user_info.hpp"
#include "stock.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Clients : public testing::Test {
 protected:
  void open(std::vector<KeyValue> settings = {}, const MapText& map = {}) {
    scene_.emplace(map, LevelOptions{.settings = std::move(settings)});
    scene_->play(500ms);
  }

  Entity join(int client, std::vector<KeyValue> user_info, std::optional<Team> team = {}) {
    level().apply(input::Join{.client = client, .team = team, .in_transit = true, .user_info = std::move(user_info)});
    const Entity player = scene_->place(client, {100.0F * client, 0, 0});
    scene_->step();
    return player;
  }

  /// Plays a frame after the input.
  void apply(const Input& input) {
    level().apply(input);
    scene_->step();
  }
  void type(int client, const std::string& text) { apply(input::ClientCommand{client, text}); }

  /// In the latest frame.
  std::vector<std::string> sent_to(int client) {
    std::vector<std::string> texts;
    for (const ServerCommand& command : outbox().commands()) {
      if (command.client == client || command.client == ServerCommand::everyone) texts.push_back(command.text);
    }
    return texts;
  }

  Level& level() { return scene_->level; }
  const Outbox& outbox() { return outbox_of(level()); }
  PlayerState& state(int client) { return *level().player_state(level().player(client)); }

  std::optional<Scene> scene_;
};

TEST(Names, AreCleanedAsOnTheStockServer) {
  EXPECT_EQ(arena::granted_name("  Lead   many      spaces ", 0), "Lead   many   spaces ");
  EXPECT_EQ(arena::granted_name("^0Black^^x^", 0), "Black^^x^");
  EXPECT_EQ(arena::granted_name("^1^2", 7), "Nameless7");
  EXPECT_EQ(arena::granted_name(std::string(50, 'x'), 0), std::string(35, 'x'));
  EXPECT_EQ(arena::granted_name("a\nb\"c\\d;e\x19", 0), "abcde");
}

TEST_F(Clients, UserInfoReachesTheConfigstringAndTheLog) {
  open();
  join(1, {{"name", "Ann"}, {"model", "major/red"}, {"headmodel", "../x\\y"}, {"color1", "4"}, {"cl_guid", "AB12"}});
  EXPECT_EQ(outbox().configstring(arena::configstring::players + 1),
            R"(n\Ann\t\0\model\major/red\hmodel\major/red\c1\4\c2\\hc\100)");
  EXPECT_THAT(
      outbox().lines(),
      ElementsAre(R"(ClientUserinfoChanged: 1 n\Ann\t\0\model\major/red\hmodel\major/red\g_redteam\\g_blueteam\)"
                  R"(\c1\4\c2\\hc\100\w\0\l\0\tt\0\tl\0\id\AB12)",
                  "ClientConnect: 1", "Playerstore: Failed to restore player. Invalid guid: AB12", "ClientBegin: 1"));
}

TEST_F(Clients, ARenameIsAnnouncedUnlessItIsTooSoonOrTheNameIsTaken) {
  open();
  join(0, {{"name", "Ann"}});
  join(1, {{"name", "^1Bob"}});
  apply(input::UserInfo{0, {{"name", "bob"}}});
  EXPECT_THAT(sent_to(0), ElementsAre("print \"The name 'bob^7' is already in use\n\""));
  apply(input::UserInfo{0, {{"name", "Cy"}}});
  EXPECT_THAT(sent_to(1), ElementsAre("print \"Ann^7 renamed to Cy\n\""));
  apply(input::UserInfo{0, {{"name", "Di"}}});
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr("spam protection")));
  EXPECT_THAT(outbox().configstring(arena::configstring::players), testing::StartsWith(R"(n\Cy\)"));
}

TEST_F(Clients, RenamesAreLimitedInNumber) {
  open({{"g_minNameChangePeriod", "0"}, {"g_maxNameChanges", "2"}});
  const Entity player = join(0, {{"name", "Ann"}});
  for (const char* name : {"Bob", "Cy", "Di"}) apply(input::UserInfo{0, {{"name", name}}});
  EXPECT_EQ(player_name(level(), player), "Cy");
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr("g_maxNameChanges = 2")));
}

TEST_F(Clients, AKillByEachHazardCountsForItsChallenge) {
  open();
  const Entity killer = join(0, {{"name", "Ann"}});
  for (const auto& [means, number] :
       {std::pair{Means::falling, "214"}, {Means::telefrag, "216"}, {Means::crush, "217"}}) {
    apply(input::Damage{join(1, {{"name", "Bob"}}), 1000, killer, means});
    EXPECT_THAT(outbox().lines(), Contains(testing::StartsWith(std::string("Challenge: 0 ") + number)));
    apply(input::Leave{1});
  }
}

TEST_F(Clients, AHandicapLowersHealthAndTheDamageDealt) {
  open();
  const Entity weak = join(0, {{"name", "Ann"}, {"handicap", "50"}});
  const Entity other = join(1, {{"name", "Bob"}, {"handicap", "900"}});
  EXPECT_EQ(level().health(weak), 75);
  EXPECT_EQ(state(0).max_health, 50);
  level().damage(other, {.amount = 41, .attacker = weak});
  EXPECT_EQ(level().health(other), 105);
}

TEST_F(Clients, GuardDoublesTheHandicap) {
  open({{"g_runes", "1"}}, MapText().add("item_guard", {{"origin", "0 0 24"}}));
  const Entity player = join(0, {{"name", "Ann"}, {"handicap", "60"}});
  EXPECT_EQ(level().health(player), 120);
  EXPECT_EQ(state(0).max_health, 120);
  EXPECT_EQ(state(0).armor, 120);
}

TEST_F(Clients, CannotChooseWhatOnlyEtHas) {
  open();
  EXPECT_THROW(level().apply(input::Join{.player_class = "medic"}), InputError);
  EXPECT_THROW(level().apply(input::Join{.main_weapon = "sten"}), InputError);
  EXPECT_FALSE(level().player(0));
}

TEST_F(Clients, OnlyALocalClientPrefersTheInitialSpawnPoint) {
  MapText map;
  for (int i = 0; i < 8; ++i) {
    map.add("info_player_deathmatch",
            {{"origin", std::to_string(200 * i) + " 500 24"}, {"spawnflags", i == 5 ? "1" : "0"}});
  }
  const auto times_at_initial = [&](const std::vector<KeyValue>& user_info) {
    int count = 0;
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
      Scene scene(map, {.seed = seed});
      scene.level.apply(input::Join{.user_info = user_info});
      count += scene.level.player_state(scene.level.player(0))->origin.x == 1000 ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(times_at_initial({}), 10);
  EXPECT_LT(times_at_initial({{"name", "Ann"}}), 5);
}

TEST_F(Clients, ARemoteClientFacesTheSpawnPointsWayWhereverItsMouseIs) {
  open();
  level().apply(input::Join{.user_info = {{"name", "Ann"}}});
  scene_->keys[0].angles = {0, 16384, 0};
  scene_->step();
  EXPECT_EQ(state(0).view_angles.y, 0);
  scene_->keys[0].angles = {0, 32768, 0};
  scene_->step();
  EXPECT_EQ(state(0).view_angles.y, 90);
}

TEST_F(Clients, ChatGoesToEveryoneTheTeamOrOnePlayer) {
  open({{"g_gametype", "3"}}, MapText().add("target_location", {{"origin", "0 0 64"}, {"message", "yard"}}));
  join(0, {{"name", "Ann"}}, Team::red);
  join(1, {{"name", "Bob"}}, Team::blue);
  join(2, {{"name", "Cy"}}, Team::red);

  type(0, "say hi\n\"all\"");
  EXPECT_THAT(sent_to(1), ElementsAre("chat \"Ann^7\x19: ^2hi 'all'\""));
  EXPECT_THAT(outbox().lines(), ElementsAre("say: Ann: hi \"all\""));

  type(0, "say_team go");
  EXPECT_THAT(sent_to(2), ElementsAre("tchat \"\x19(Ann^7\x19) (yard)\x19: ^5go\""));
  EXPECT_THAT(sent_to(1), IsEmpty());
  EXPECT_THAT(outbox().lines(), ElementsAre("sayteam: Ann: go"));

  type(0, "tell 1 psst x");
  EXPECT_THAT(sent_to(1), ElementsAre("chat \"\x19[Ann^7\x19]\x19: ^6psst x\"")) << "an enemy is not told where";
  EXPECT_THAT(sent_to(0), ElementsAre("chat \"\x19[Ann^7\x19] (yard)\x19: ^6psst x\""));
  EXPECT_THAT(sent_to(2), IsEmpty());
  EXPECT_THAT(outbox().lines(), ElementsAre("tell: Ann to Bob: psst x"));
}

TEST_F(Clients, ChatNamesALocationInItsColourThoughTheOverlayHasNoRoomForIt) {
  MapText map;
  for (int i = 0; i < 70; ++i) map.add("target_location", {{"origin", "3000 0 64"}, {"message", "far"}});
  open({{"g_gametype", "3"}}, map.add("target_location", {{"origin", "0 0 64"}, {"message", "yard"}, {"count", "4"}}));
  join(0, {{"name", "Ann"}}, Team::red);
  type(0, "say_team go");
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr(" (^4yard^7)")));
}

TEST_F(Clients, TeamsChangeOnceInFiveSecondsAndOnlySpectatorsFollow) {
  open();
  join(0, {{"name", "Ann"}});
  join(1, {{"name", "^1Bob"}});
  type(0, "follow bob");
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr("when on a team")));
  type(0, "team s");
  EXPECT_THAT(sent_to(1), Contains("cp \"Ann^7 joined the spectators.\n\""));
  type(0, "follow zed");
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr("User zed is not on the server")));
  type(0, "follow bob");
  EXPECT_EQ(state(0).client, 1);
  type(0, "follow");
  EXPECT_EQ(state(0).client, 0);

  type(0, "team free");
  EXPECT_EQ(state(0).standing.team, Team::spectator);
  scene_->play(5s);
  type(0, "team free");
  EXPECT_EQ(state(0).standing.team, Team::free);
}

TEST_F(Clients, CheatsNeedTheirSetting) {
  open({}, MapText().block({{100, -500, 0}, {120, 500, 200}}));
  const Entity player = join(0, {{"name", "Ann"}});
  for (const char* cheat : {"god", "give all", "noclip", "setviewpos 0 0 0 0"}) {
    type(0, cheat);
    EXPECT_THAT(sent_to(0), ElementsAre("print \"Cheats are not enabled on this server\n\""));
  }
  apply(input::Set{"sv_cheats", "1"});
  type(0, "give all");
  EXPECT_TRUE(arena::owns(state(0), arena::weapon::chaingun));
  EXPECT_EQ(state(0).armor, 200);
  type(0, "give Quad Damage");
  EXPECT_TRUE(arena::has(state(0), arena::powerup::quad));
  EXPECT_FALSE(scene_->first("item_quad"));
  type(0, "god");
  EXPECT_TRUE(level().has(player, Trait::god));

  type(0, "noclip");
  scene_->keys[0].forward = 127;
  scene_->play(1s);
  EXPECT_GT(state(0).origin.x, 200);
  type(0, "setviewpos nan 0 0 0");
  EXPECT_THAT(sent_to(0), ElementsAre(HasSubstr("usage")));
  level().apply(input::ClientCommand{0, "setviewpos -300 40 100 90"});
  EXPECT_EQ(state(0).origin, (Vec3{-300, 40, 101}));
}

TEST_F(Clients, AShotgunBlastIsOneShotAndOneHit) {
  open();
  const Entity shooter = join(0, {{"name", "Ann"}});
  join(1, {{"name", "Bob"}});
  level().apply(input::Give{0, "shotgun", 1});
  scene_->keys[0].weapon = arena::weapon::shotgun;
  scene_->play(1s);
  scene_->keys[0].buttons = button::attack;
  scene_->play(200ms);
  EXPECT_GT(state(0).standing.hits, 1);
  EXPECT_EQ(level().get<arena::ClientPersistent>(shooter).shots, 1);
  EXPECT_EQ(level().get<arena::ClientPersistent>(shooter).hits, 1);
}

/// The lines of the kinds that the level writes, each with its frame's time.
std::vector<std::string> game_lines(const std::string& recording) {
  constexpr std::array kinds{"ClientConnect:", "ClientBegin:", "Item:", "Kill:", "PlayerScore:", "Challenge:",
                             "Award:",         "Exit:",        "CTF:",  "red:",  "TeamScore:"};
  std::vector<std::string> lines;
  std::istringstream frames(recording);
  for (std::string text; std::getline(frames, text);) {
    const auto frame = nlohmann::json::parse(text);
    for (const std::string& line : frame.value("log", std::vector<std::string>())) {
      const auto begins = [&](const char* kind) { return line.starts_with(kind); };
      if (std::ranges::any_of(kinds, begins)) lines.push_back(frame.at("t").dump() + ' ' + line);
    }
  }
  return lines;
}

TEST(GamesLog, HasTheStockGamesLinesInTheirOrder) {
  NEEDS_OPENARENA();
  for (const std::string name : {"capture.oa_ctf4ish", "kills.oa_dm1", "intermission.oa_dm1", "teams.oa_dm1"}) {
    const std::string map = name.substr(name.find('.') + 1);
    const std::string inputs = source_file("tests/games/arena/scripts/" + name + ".jsonl");
    const std::vector<std::string> stock = game_lines(run_peer({"record", map, "--inputs", inputs}));
    ASSERT_THAT(stock, Contains(HasSubstr("Kill:"))) << name;
    EXPECT_THAT(game_lines(record_with_gentity(map, inputs)), testing::ContainerEq(stock)) << name;
  }
}

}  // namespace
}  // namespace gentity::test
