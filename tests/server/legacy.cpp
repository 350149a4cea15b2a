// ET: Legacy's clients on the server: queries, joining, commands, restarts and changes of map.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/level/client.hpp"
#include "gentity/match.hpp"
#include "net/q3/demo_file.hpp"
#include "net/q3/text.hpp"
#include "replay/playback.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"
#include "server/snapshot_source.hpp"

namespace gentity::test {
namespace {

using net::et::EntityField;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr int match_info = 21;
constexpr int first_player = 689;

class Legacy : public testing::Test {
 protected:
  Legacy() {
    folder_.write_map("town");
    folder_.write_map("beach");
  }

  Lan& start(std::string_view commands = "", server::ServerOptions options = {}) {
    return folder_.start(fmt::format("g_warmup 0; {}; map town", commands), std::move(options));
  }
  BareClient& join(const std::string& name, std::string_view team = "", std::vector<KeyValue> user_info = {}) {
    user_info.push_back({"name", name});
    BareClient& client = clients_.emplace_back(*folder_.lan, std::move(user_info));
    EXPECT_TRUE(client.enter()) << client.error;
    if (!team.empty()) client.type(fmt::format("team {}", team));
    return client;
  }
  static std::string player_key(const BareClient& client, std::string_view key) {
    return client.info(first_player + client.gamestate.client, key);
  }
  static std::ptrdiff_t count_heard(const BareClient& client, std::string_view beginning) {
    return std::ranges::count_if(client.heard, [&](const std::string& text) { return text.starts_with(beginning); });
  }

  GameFolder folder_{GameKind::et};
  std::list<BareClient> clients_;
};

std::map<std::string, std::string> keys_of_answer(const std::string& answer) {
  std::map<std::string, std::string> keys;
  const std::size_t start = answer.find('\n') + 1;
  for (const auto& [key, value] : net::q3::read_info(answer.substr(start, answer.find('\n', start) - start))) {
    keys.emplace(key, value);
  }
  return keys;
}

TEST_F(Legacy, BrowsersAreToldAllThatTheyFilterBy) {
  Lan& lan = start("sv_hostname \"^1Den\"; g_gametype 3; sv_maxclients 10; sv_privateClients 2; g_alliedmaxlives 4");
  join("Ann");
  const std::map<std::string, std::string> expected{
      {"challenge", "xxx"},   {"protocol", "84"},     {"gamename", "et"},         {"game", "legacy"},
      {"oss", "2047"},        {"version", "gentity"}, {"hostname", "^1Den"},      {"mapname", "town"},
      {"gametype", "3"},      {"pure", "0"},          {"clients", "1"},           {"humans", "1"},
      {"sv_maxclients", "8"}, {"needpass", "0"},      {"sv_privateclients", "2"}, {"friendlyFire", "1"},
      {"maxlives", "1"},      {"g_antilag", "1"},     {"balancedteams", "0"},     {"weaprestrict", "100"},
      {"serverload", "-1"}};
  EXPECT_EQ(keys_of_answer(lan.ask("getinfo xxx").at(0)), expected);
}

TEST_F(Legacy, TrackersAreToldEachSlotsTeam) {
  Lan& lan = start("sv_privateClients 1");
  join("Ann", "r");
  join("Bob");
  const BareClient loading(lan, {{"name", "Cy"}});
  const std::string status = lan.ask("getstatus 7").at(0);
  EXPECT_THAT(
      keys_of_answer(status),
      testing::IsSupersetOf({std::pair("P", "-130"), std::pair("challenge", "7"), std::pair("gamename", "legacy"),
                             std::pair("mod_version", "v2.85.0"), std::pair("protocol", "84")}));
  EXPECT_THAT(status, ContainsRegex("\n0 [0-9]+ \"Ann\"\n0 [0-9]+ \"Bob\"\n0 0 \"Cy\"\n$"));
}

TEST_F(Legacy, TheHandshakeIsBareAndOnlyAFullServerLetsTheClientTryAgain) {
  Lan& lan = start("sv_maxclients 1; g_password open");
  EXPECT_THAT(lan.ask("getchallenge").at(0), testing::MatchesRegex("challengeResponse -?[0-9]+"));
  EXPECT_EQ(BareClient(lan).error, "print\n[err_dialog]Invalid password\n");
  EXPECT_THAT(BareClient(lan, {{"protocol", "71"}}).error,
              StartsWith("print\n[err_dialog]Server uses protocol version 84"));
  join("Ann", "", {{"password", "open"}});
  EXPECT_EQ(BareClient(lan, {{"password", "open"}}).error, "print\nServer is full\n");
}

TEST_F(Legacy, AJoiningClientGetsItsInfoDuringAFloodOfQueries) {
  Lan& lan = start();
  for (int i = 0; i < 250; ++i) lan.ask("getinfo", Lan::address(i));
  const net::q3::Address router = Lan::address(251);
  EXPECT_THAT(lan.ask("getinfo 5", router), testing::IsEmpty());
  const std::string challenge = net::q3::split_command(lan.ask("getchallenge", router).at(0)).at(1);
  for (int i = 0; i < max_clients; ++i) EXPECT_EQ(lan.ask("getinfo " + challenge, router).size(), 1);
}

TEST_F(Legacy, TheGamestateHasWhatTheClientCannotPlayWithout) {
  Lan& lan = start("server_motd1 \"Be nice\"; sets mod_version v1; sets g_redlimbotime2 0; sets URL example");
  BareClient client(lan);
  client.await_gamestate();
  EXPECT_EQ(client.gamestate.configstrings[10], "Enemy Territory");
  EXPECT_EQ(client.gamestate.configstrings[906], "Be nice");
  for (const auto& [key, value] : std::vector<KeyValue>{{"mapname", "town"},
                                                        {"sv_maxclients", "20"},
                                                        {"g_redlimbotime", "30000"},
                                                        {"g_bluelimbotime", "30000"},
                                                        {"g_gametype", "2"},
                                                        {"g_heavyWeaponRestriction", "100"},
                                                        {"mod_version", "v2.85.0"},
                                                        {"URL", "example"}}) {
    EXPECT_EQ(client.info(0, key), value) << key;
  }
  EXPECT_THAT(
      client.gamestate.configstrings[1],
      AllOf(HasSubstr(R"(\fs_game\legacy)"), HasSubstr(R"(\cm_optimizePatchPlanes\0)"), HasSubstr(R"(\sv_fps\20)"),
            HasSubstr(R"(\pmove_fixed\0\pmove_msec\8)"), HasSubstr(R"(\sv_cheats\0)")));
  EXPECT_EQ(player_key(client, "n") + player_key(client, "t"), "Ann3");
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(Legacy, CheatsAreRefusedUnlessTheServerAllowsThem) {
  Lan& lan = start();
  BareClient& ann = join("Ann", "b 2");
  lan.play_until([&] { return lan.level().health(ann.player()) > 0; });
  const auto try_cheats = [&] {
    for (const char* cheat : {"skill engineering 4", "SetViewPos 900 0 100 0", "recharge"}) ann.type(cheat);
    return std::pair(player_key(ann, "s"), lan.level().player_state(ann.player())->origin.x > 800);
  };
  EXPECT_EQ(try_cheats(), std::pair(std::string("0000000"), false));
  EXPECT_EQ(count_heard(ann, "print \"Cheats are not enabled"), 3);
  for (const char* disguised : {"\"skill engineering\" 4", "\" skill\" engineering 4", "\"\" skill engineering 4",
                                "\"skill\t\" engineering 4", "say x;skill engineering 4"}) {
    ann.type(disguised);
    EXPECT_EQ(player_key(ann, "s"), "0000000") << disguised;
  }

  lan.type("sv_cheats 1");
  EXPECT_EQ(try_cheats(), std::pair(std::string("0400000"), true));
  EXPECT_EQ(ann.info(1, "sv_cheats"), "1");
}

TEST_F(Legacy, OnlyChatVotesAndChangesOfTeamAreEverDropped) {
  Lan& lan = start();
  BareClient& ann = join("Ann");
  for (int i = 0; i < 20; ++i) ann.say(fmt::format("say {}", i));
  for (int i = 0; i < 100; ++i) ann.say("getspawnpt");
  ann.say("team b");
  lan.play(5s);
  EXPECT_EQ(count_heard(ann, "chat"), 5);
  EXPECT_TRUE(ann.has_heard("Flood protection: 'say' is ignored"));
  EXPECT_GE(count_heard(ann, "getspawnpt"), 100);
  EXPECT_EQ(player_key(ann, "t"), "2");
  ann.type("say again");
  EXPECT_EQ(count_heard(ann, "chat"), 6);
  ann.type("frobnicate");
  EXPECT_TRUE(ann.has_heard("print \"unknown command frobnicate"));

  for (int i = 0; i < 1000; ++i) ann.say("kill");
  lan.play(1s);
  EXPECT_EQ(ann.error, "sent too many commands");
}

TEST_F(Legacy, TheCountdownEndsInARestartThatKeepsTeamsAndNeedsNoLoading) {
  Lan& lan = start("g_warmup 2");
  BareClient& ann = join("Ann", "b 2 8 7");
  EXPECT_EQ(ann.info(match_info, "gamestate"), "1");
  const std::pair before(ann.server_id(), ann.snapshot_flags);
  ASSERT_TRUE(lan.play_until([&] { return ann.info(match_info, "gamestate") == "0"; }));
  lan.play(200ms);
  EXPECT_EQ(count_heard(ann, "map_restart"), 1);
  EXPECT_EQ(ann.gamestates, 1);
  EXPECT_NE(ann.server_id(), before.first);
  EXPECT_EQ(ann.snapshot_flags ^ before.second, net::q3::snapshot_flag::other_level);
  EXPECT_EQ(player_key(ann, "t") + player_key(ann, "c"), "22");
  EXPECT_GT(lan.level().health(ann.player()), 0);
  EXPECT_EQ(ann.gamestate.configstrings[5], "");

  restart_round(lan.level());
  lan.play(200ms);
  EXPECT_EQ(count_heard(ann, "map_restart"), 2) << "a mod's new round";
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(Legacy, TeamsAndChoicesFollowAChangeOfMapAndNoClientCanForgeThem) {
  Lan& lan = start();
  BareClient& ann = join("Ann", "r 1");
  const std::int32_t feed = ann.gamestate.checksum_feed;
  lan.type("map beach");
  ASSERT_TRUE(lan.play_until([&] { return ann.gamestates == 2; }));
  EXPECT_EQ(player_key(ann, "t") + player_key(ann, "c"), "11") << "a loading client keeps its whole configstring";
  ASSERT_TRUE(lan.play_until([&] { return ann.gamestates == 2 && ann.snapshots > 0; }));
  EXPECT_EQ(ann.info(0, "mapname"), "beach");
  EXPECT_NE(ann.gamestate.checksum_feed, feed);
  lan.play(200ms);
  EXPECT_EQ(player_key(ann, "t") + player_key(ann, "c"), "11");

  const std::string session(net::q3::info_value(lan.level().get<Client>(ann.player()).user_info, "session"));
  ASSERT_NE(session, "");
  EXPECT_EQ(player_key(join("Bob", "", {{"Session", session}, {"session", session}}), "t"), "3");
  ann.type("disconnect");
  lan.play(3s);
  EXPECT_EQ(player_key(join("Cy"), "t"), "3") << "the slot's last client left nothing behind";
}

TEST_F(Legacy, RconWorksAndTheMapsGameCannotChange) {
  Lan& lan = start("rconPassword key");
  const BareClient& ann = join("^2Ann");
  const BareClient& bob = join("Bob");
  EXPECT_THAT(lan.ask("rcon key status").at(0), HasSubstr("^2Ann"));
  lan.ask("rcon key forceteam bob allies");
  lan.ask("rcon key say hi; quit");
  lan.ask("rcon key kick ann");
  lan.play(200ms);
  EXPECT_EQ(ann.error, "was kicked");
  EXPECT_THAT(bob.heard, testing::IsSupersetOf({"chat \"console: hi; quit\"", "cpm \"^2Ann^7 was kicked\""}));
  EXPECT_EQ(player_key(bob, "t"), "2");

  folder_.files.write("etmain/maps/arena.bsp", GameFolder(GameKind::arena).bsp("arena"));
  EXPECT_THAT(lan.type("map arena"), HasSubstr("this server is for W:ET"));
  EXPECT_EQ(lan.level().map().name(), "town");
}

TEST_F(Legacy, ARefereesPasswordOpensPausesAndReachesNoRecording) {
  std::string inputs;
  const auto note_command = [&](const Input& input) {
    if (const auto* command = std::get_if<input::ClientCommand>(&input)) inputs += command->text + '\n';
  };
  Lan& lan = start("refereePassword whistle", {.observer = {.input_log = note_command}});
  BareClient& ann = join("Ann", "r");
  for (const char* command : {"ref guess", "ref pause", "sclogin whistle"}) ann.type(command);
  EXPECT_EQ(player_key(ann, "ref"), "");
  for (const char* command : {"ref whistle", "REF whistle", "ref pause"}) ann.type(command);
  EXPECT_EQ(player_key(ann, "ref"), "1");
  EXPECT_EQ(inputs, "team r\nref pause\n");

  EXPECT_TRUE(lan.level().paused());
  lan.play(1s);
  EXPECT_GT(ann.snapshot.player.get(net::et::PlayerField::command_time), ann.snapshot.time + 500)
      << "no move looks lost";
  const int snapshots = ann.snapshots;
  ann.type("ref unpause");
  EXPECT_TRUE(lan.play_until([&] { return !lan.level().paused(); }));
  EXPECT_GT(ann.snapshots, snapshots);

  BareClient& bob = join("Bob");
  for (int i = 0; i < 5; ++i) bob.say(fmt::format("ref guess{}", i));
  bob.type("ref whistle");
  EXPECT_EQ(player_key(bob, "ref"), "") << "it has used up its guesses";
}

TEST_F(Legacy, NoNameChatOrVoteBecomesACommandOrReachesAFile) {
  folder_.files.write("legacy/secret.cfg", "sv_hostname owned");
  Lan& lan = start("sv_floodProtect 0; vote_limit 100; vote_allow_config 1; vote_allow_map 1; vote_allow_poll 1");
  BareClient& ann = join("x\";quit;\n^1\\t\\1 %n", "r");
  for (const char* vote : {"map \"town;quit\"", "map ../etmain/town.pk3", "map \"town\nquit\"", "config ../secret",
                           "config \"x.cfg;exec secret\"", "campaign \"a;quit\"", "timelimit \"1;quit\"",
                           "gametype \"2 ;quit\"", "poll \";quit;exec secret\"", "friendlyfire \"1\nquit\""}) {
    ann.say(fmt::format("callvote {}", vote));
    lan.play(1500ms);
  }
  ann.type("userinfo \"\\name\\a\nShutdownGame:\"");
  ann.type("say \"x\n       0 Kill: 1 2 3\"");
  EXPECT_FALSE(lan.server->stopped());
  EXPECT_EQ(ann.error, "");
  EXPECT_EQ(lan.server->metrics().levels, 1);
  EXPECT_THAT(lan.type("sv_hostname"), HasSubstr("noname"));
  EXPECT_THAT(lan.notes, Not(ContainsRegex("\n *[0-9]* ?(ShutdownGame|Kill: 1 2 3)")));

  ann.say("callvote map beach");
  EXPECT_TRUE(lan.play_until([&] { return lan.level().map().name() == "beach"; })) << "a sound vote does pass";
}

TEST_F(Legacy, TheLogIsInTheStockFrame) {
  Lan& lan = start("g_gametype 3", {.timestamp = [] { return "2020-02-03 04:05:06"; }});
  lan.play(1s);
  lan.type("map_restart");
  EXPECT_THAT(folder_.files.read("legacy/games.log"),
              ContainsRegex("^       0 -{60}\n       0 InitGame: .mapname.town[^\n]*.g_gametype.3[^\n]*\n"
                            "       0 map: town\n       0 gametype: Stopwatch\n       0 gametime: 2020-02-03 04:05:06\n"
                            ".*    1850 ShutdownGame:\n    1850 -{60}\n    1850 -{60}\n    1850 InitGame: "));
  std::filesystem::rename(folder_.files.file("legacy/games.log"), folder_.files.file("legacy/stats.txt"));
  EXPECT_NO_THROW(start("g_log stats.txt")) << "it is known for a log by its lines";
}

TEST_F(Legacy, ADemoIsWrittenAndEveryLevelsRecordingVerifies) {
  Lan& lan = start("g_warmup 1", {.record = folder_.files.file("all/")});
  BareClient& ann = join("Ann", "b 1");
  ann.keys = {.buttons = button::attack, .forward = 20};
  EXPECT_THAT(lan.type("record ann"), HasSubstr("demos/town-0-1.dm_84"));
  ann.type("score");
  lan.play(3s);
  ann.say("callvote map beach");
  lan.play(3s);
  lan.type("quit");
  ASSERT_TRUE(lan.play_until([&] { return lan.server->stopped(); }));
  const std::string demo = folder_.files.read("legacy/demos/town-0-1.dm_84");
  EXPECT_GT(net::q3::read_demo(demo, net::et::longest_message).value().size(), 100);

  for (const char* file : {"all/0001-town.rec", "all/0002-town.rec", "all/0003-beach.rec"}) {
    replay::Playback playback(replay::Recording::open(folder_.files.file(file)));
    playback.verify();
    while (playback.step()) {
    }
    EXPECT_FALSE(playback.difference()) << file << ": " << playback.difference()->what;
  }
}

TEST_F(Legacy, TheAirStrikeModAndAModsOwnClassAreSeen) {
  const std::string statue = folder_.files.write("statue.lua", R"(mod.class("misc_statue", {
    help = "Stands.",
    spawn = function(self) self.model = "models/statue.md3" self.visible = true end }))");
  Lan& lan = start("", {.mod_files = {source_file("assets/mods/airstrike.lua"), statue}});
  BareClient& ann = join("Ann", "r");
  lan.play_until([&] { return lan.level().health(ann.player()) > 0; });
  const auto sees = [&](const std::function<bool(const net::et::WireEntity&)>& is_it) {
    return lan.play_until([&] { return std::ranges::any_of(ann.snapshot.entities, is_it); });
  };
  const auto missile = [](int weapon) {
    return [=](const net::et::WireEntity& entity) {
      return entity.get(EntityField::type) == 3 && entity.get(EntityField::weapon) == weapon;
    };
  };
  lan.type("spawn misc_statue origin \"120 32 100\"");
  EXPECT_TRUE(sees([&](const net::et::WireEntity& entity) {
    return ann.gamestate.configstrings[64 + entity.get(EntityField::model)] == "models/statue.md3";
  }));
  ann.say("airstrike");
  EXPECT_TRUE(sees(missile(22))) << "the canister";
  lan.type("airstrike 32 32 100");
  EXPECT_TRUE(sees(missile(5))) << "a bomb";
}

TEST_F(Legacy, AMapIsLoadedAnewBeforeTheWiresClockRunsOut) {
  Lan& lan = start("", {.start_time = server::SnapshotSource::latest_time - 62s});
  lan.play(3s);
  EXPECT_LT(lan.level().now(), 3s);
  EXPECT_EQ(lan.server->game_state().clock().epoch, 0ms);
}

}  // namespace
}  // namespace gentity::test
