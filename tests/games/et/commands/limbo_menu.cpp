// Joining, the choices of the limbo menu, following, and the players' configstrings.
#include "games/et/commands/following.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/player_commands.hpp"
#include "lobby.hpp"

namespace gentity::et {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(LimboMenu, AClientWaitsForItsWaveAndAScriptsPlayerDoesNot) {
  Lobby lobby;
  const Entity client = lobby.connect(0);
  lobby.level.apply(input::Join{.client = 1, .team = Team::spectator});
  lobby.command(0, "team b 2 8 7");
  lobby.command(1, "team allies engineer");
  EXPECT_TRUE(is_in_limbo(lobby.level, client));
  EXPECT_TRUE(is_standing(lobby.level, lobby.level.player(1)));
  EXPECT_THAT(lobby.events("die"), IsEmpty());
  lobby.pass();
  EXPECT_EQ(lobby.info_of(0), R"(n\p0\t\2\c\2\lc\2\r\0\m\0000000\s\0000000\dn\-1\w\8\lw\8\sw\7\lsw\7\u\255)");
  EXPECT_THAT(lobby.take(1, "print"), ElementsAre("print \"[lof]^7p0^7 [lon]entered the game\n\""));
  lobby.pass(30s);
  EXPECT_TRUE(is_standing(lobby.level, client));
  EXPECT_TRUE(has_weapon(lobby.level, client, Weapon::pliers));
}

TEST(LimboMenu, AChoiceOnOnesOwnTeamWaitsForTheNextSpawn) {
  Lobby lobby;
  const Entity player = lobby.enlist(0, "r 1 3 2", {0, 0, 25});
  for (const char* choice :
       {"team r 2 23 2", "class r 2 23 2", "class engineer k43", "team axis engineer garand luger"}) {
    lobby.tell_server(0, choice);
    EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\c\1\lc\2\)")) << choice;
    EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\w\3\lw\23\sw\2\lsw\2\)")) << choice;
    lobby.tell_server(0, "rs");
    EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\c\1\lc\1\)"));
  }
  EXPECT_TRUE(is_standing(lobby.level, player));
}

TEST(LimboMenu, ANumberThatTheClassCannotHaveGivesItsUsualWeapon) {
  Lobby lobby;
  lobby.enlist(0, "b 1 5 999", {0, 0, 25});
  lobby.pass();
  EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\w\8\lw\8\sw\7\lsw\7\)"));
  for (const char* slip : {"team b 5", "team b -1", "team b medic panzerfaust", "class", "class cook", "team"}) {
    EXPECT_THAT(lobby.reply_to(0, slip, "print"), ElementsAre(HasSubstr("usage: "))) << slip;
    EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\t\2\c\1\lc\1\)"));
  }
}

TEST(LimboMenu, AnyOtherWordPicksTheSmallerTeam) {
  Lobby lobby;
  lobby.enlist(0, "b", {0, 0, 25});
  EXPECT_EQ(team_of(lobby.level, lobby.enlist(1, "whichever 0 0 0", {100, 0, 25})), axis);
  lobby.level.apply(input::Join{.client = 2, .team = Team::spectator});
  EXPECT_THAT(lobby.reply_to(2, "team allied", "print"), ElementsAre(HasSubstr("usage: team")));
}

TEST(LimboMenu, ARefusalIsShownAndChangesNothing) {
  Lobby lobby(field_with_areas(), {.settings = {{"team_maxMedics", "1"}, {"team_maxplayers", "2"}}});
  lobby.enlist(0, "b 1", {0, 0, 25});
  lobby.connect(1);
  lobby.connect(2);
  EXPECT_THAT(lobby.reply_to(1, "team b 1", "cp"), ElementsAre(HasSubstr("class is not available")));
  EXPECT_THAT(lobby.info_of(1), HasSubstr(R"(\t\3\c\0\lc\0\)"));
  EXPECT_THAT(lobby.reply_to(1, "team b 2", "cp"), IsEmpty());
  EXPECT_THAT(lobby.reply_to(2, "team b 2", "cp"), ElementsAre(HasSubstr("full")));
}

TEST(LimboMenu, AnAreaOfTheEnemysMeansTheNearestOfOnesOwn) {
  Lobby lobby;
  lobby.enlist(0, "b", {0, 0, 25});
  EXPECT_THAT(lobby.reply_to(0, "getspawnpt", "getspawnpt"), ElementsAre(R"(getspawnpt "0" "-1" "0")"));
  EXPECT_THAT(lobby.reply_to(0, "setspawnpt 2 4", "print getspawnpt"),
              ElementsAre("print \"^9Spawning at '^2Dunes^9'.\n\"", R"(getspawnpt "2" "4" "2")"));
  EXPECT_THAT(lobby.reply_to(0, "setspawnpt 77", "getspawnpt"), ElementsAre(R"(getspawnpt "0" "-1" "0")"));
}

TEST(LimboMenu, ASpawnAreaChosenBeforeTheTeamIsKept) {
  Lobby lobby;
  const Entity player = lobby.connect(0);
  lobby.command(0, "setspawnpt 3");
  lobby.command(0, "team b 0 8 7");
  lobby.pass(30s);
  EXPECT_EQ(lobby.level.player_state(player)->origin.x, 0);
}

TEST(LimboCamera, IsTheViewpointUntilTheMenuClosesOrThePlayerMoves) {
  Lobby lobby(field_with_areas(placed("info_limbo_camera", "origin=-3000 -2900 156|target=beach") +
                               placed("info_notnull", "origin=100 0 0|targetname=gate") +
                               placed("info_limbo_camera", "origin=0 0 132|target=gate|objective=2") +
                               placed("info_limbo_camera", "origin=0 0 900|target=gate|objective=3|spawnflags=1")));
  const Entity player = lobby.enlist(0, "b", {0, 0, 25});
  lobby.keys[0].views_map = true;
  EXPECT_THAT(lobby.reply_to(0, "obj 1", "portalcampos"), ElementsAre("portalcampos 1 0 0 100 -315 0 0 -1"));
  lobby.pass(1s);
  EXPECT_EQ(viewpoint_of(lobby.level, player), (Vec3{0, 0, 100}));
  lobby.keys[0].forward = 127;
  lobby.pass();
  EXPECT_EQ(viewpoint_of(lobby.level, player), std::nullopt);

  lobby.keys[0].forward = 0;
  EXPECT_THAT(lobby.reply_to(0, "setspawnpt 1", "portalcampos"),
              ElementsAre("portalcampos 0 -3000 -2900 124 -315 270 0 -1"));
  lobby.keys[0].views_map = false;
  lobby.pass();
  EXPECT_EQ(viewpoint_of(lobby.level, player), std::nullopt);
  // That camera is for last man standing only, and a client asks until it is answered.
  EXPECT_THAT(lobby.reply_to(0, "obj 2", "portalcampos"), ElementsAre(StartsWith("portalcampos 2 0 0 500 ")));
}

TEST(Following, SpectatorsWatchAnyoneAndThoseInLimboOnlyTheirTeam) {
  Lobby lobby;
  lobby.enlist(1, "b", {0, 0, 25});
  lobby.enlist(2, "r", {100, 0, 25});
  lobby.enlist(3, "b", {200, 0, 25});
  lobby.enlist(4, "b", {300, 0, 25});
  lobby.connect(5);
  const auto followed_after = [&](int client, const char* text) {
    lobby.command(client, text);
    return lobby.level.get<ClientPersistent>(lobby.level.player(client)).followed;
  };
  EXPECT_EQ(followed_after(5, "followprev"), 4);
  EXPECT_EQ(followed_after(5, "follownext"), 1);
  EXPECT_EQ(followed_after(5, "follownext"), 2);
  EXPECT_EQ(followed_after(5, "follow ^1P3"), 3);
  EXPECT_EQ(followed_after(5, "follow p"), 3);
  EXPECT_EQ(followed_after(5, "follow"), -1);

  EXPECT_EQ(followed_after(4, "follow 1"), -1);
  EXPECT_EQ(followed_after(4, "kill"), 1);
  EXPECT_EQ(followed_after(4, "follownext"), 3);
  EXPECT_EQ(followed_after(4, "follow 2"), 3);
}

TEST(Following, WithLimitedLivesAClientIsAskedBeforeItGivesUp) {
  Lobby lobby(field_with_areas(), {.settings = {{"g_maxlives", "3"}}});
  const Entity player = lobby.enlist(0, "b", {0, 0, 25});
  lobby.tell_server(0, "forcetapout");
  ASSERT_TRUE(is_standing(lobby.level, player));
  lobby.level.apply(input::Damage{.entity = player, .amount = 110});
  lobby.pass(1s);
  lobby.keys[0].up = 127;
  lobby.pass(500ms);
  EXPECT_TRUE(is_wounded(lobby.level, player));
  EXPECT_THAT(lobby.take(0, "reqforcespawn"), ElementsAre("reqforcespawn"));
  lobby.command(0, "forcetapout");
  EXPECT_TRUE(is_in_limbo(lobby.level, player));
}

TEST(PlayerInfo, FollowsSkillsRankAndStanding) {
  Lobby lobby;
  const Entity player = lobby.enlist(0, "b", {0, 0, 25});
  add_skill_points(lobby.level, player, Skill::engineering, 50);
  participant_of(lobby.level, player).muted = true;
  lobby.pass();
  EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\r\2\m\0000000\s\0200000\)"));
  EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\mu\1\)"));
  for (const std::string_view skill : skill_names) lobby.command(0, fmt::format("skill {} 4", skill));
  lobby.lines.clear();
  lobby.pass(1s);
  EXPECT_THAT(lobby.info_of(0), HasSubstr(R"(\r\10\m\0000000\s\4444444\)"));
  EXPECT_THAT(lobby.lines, ElementsAre("ClientUserinfoChanged: 0 " + lobby.info_of(0)));
  lobby.level.apply(input::Leave{0});
  lobby.pass();
  EXPECT_EQ(lobby.info_of(0), "");
  EXPECT_THAT(lobby.lines, Contains("ClientDisconnect: 0"));
}

TEST(PlayerInfo, NamesAreCleanedAndPreferencesRead) {
  EXPECT_EQ(granted_name("  a\\b\"c;\n      d", 0), "abc   d");
  EXPECT_EQ(granted_name("^1 ^2", 7), "Nameless7");
  EXPECT_EQ(granted_name(std::string(34, 'x') + "\xC3\xA9", 0), std::string(34, 'x'));

  Lobby lobby;
  const Entity player = lobby.connect(0);
  EXPECT_TRUE(preferences_of(lobby.level, player).reloads);
  lobby.level.apply(input::UserInfo{0, {{"name", "^1Red"}, {"cg_uinfo", "16 0 125"}}});
  lobby.pass();
  const Preferences chosen = preferences_of(lobby.level, player);
  EXPECT_TRUE(!chosen.reloads && !chosen.picks_up && chosen.activate_leans);
  EXPECT_THAT(lobby.info_of(0), StartsWith(R"(n\^1Red\t\3\)"));
  EXPECT_THAT(lobby.take(0, "print"), ElementsAre(HasSubstr("renamed to[lof] ^1Red")));

  participant_of(lobby.level, player).muted = true;
  lobby.level.apply(input::UserInfo{0, {{"name", "let me talk"}}});
  EXPECT_EQ(player_name(lobby.level, player), "^1Red");
}

TEST(Cheats, SetViewPosMovesThePlayer) {
  Lobby lobby;
  const PlayerState& state = *lobby.level.player_state(lobby.enlist(0, "b", {0, 0, 25}));
  lobby.command(0, "setviewpos 100 -200.5 300 -90");
  EXPECT_EQ(state.origin, (Vec3{100, -200.5F, 301}));
  EXPECT_EQ(state.view_angles.y, -90);
  for (const char* slip : {"setviewpos 1 2 3", "setviewpos 1 2 nan 0", "setviewpos 1 99999999999 3 0"}) {
    EXPECT_THAT(lobby.reply_to(0, slip, "print"), ElementsAre(HasSubstr("usage: setviewpos"))) << slip;
  }
  EXPECT_TRUE(is_cheat("setviewpos") && is_cheat("skill") && is_cheat("recharge"));
  EXPECT_FALSE(is_cheat("kill"));
}

}  // namespace
}  // namespace gentity::et
