// What operators meet: configs, commands, and the files that a server writes.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/level/settings.hpp"
#include "games/arena/settings.hpp"
#include "lan.hpp"
#include "net/q3/demo_writer.hpp"
#include "replay/playback.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

std::vector<std::string> spelled(std::span<const server::Statement> statements) {
  std::vector<std::string> texts;
  for (const server::Statement& statement : statements) {
    std::string& text = texts.emplace_back(std::to_string(statement.line));
    for (const std::string& word : statement.words) text += '|' + word;
  }
  return texts;
}

class Config : public testing::Test {
 protected:
  Lan& start(std::string_view config, server::ServerOptions options = {}) {
    options.home = home_.path();
    home_.write("server.cfg", config);
    return lan_.emplace("exec server", std::move(options));
  }

  const arena::ArenaSettings& settings() { return arena::arena_settings(lan_->level()); }

  ScratchFolder home_;
  std::optional<Lan> lan_;
};

TEST(Statements, AreSplitAsTheStockServerSplitsThem) {
  EXPECT_THAT(
      spelled(server::parse_statements("\xEF\xBB\xBFset a \"x; y // z\";b // c; d\r\n\r\n/* e\nf */ g\th\"\"\ri \"j")),
      ElementsAre("1|set|a|x; y // z", "1|b", "4|g|h|", "5|i|j"));
}

TEST(Statements, ComeFromPlusArguments) {
  const std::vector<std::string> arguments{"+set", "a", "b c", "+set", "d", "\"\"", "+map x"};
  EXPECT_THAT(spelled(server::parse_plus_arguments(arguments)), ElementsAre("1|set|a|b c", "1|set|d|", "1|map|x"));
  EXPECT_THROW(server::parse_plus_arguments(std::vector<std::string>{"stray"}), InputError);
}

TEST_F(Config, ATypicalOneIsFollowed) {
  home_.write("maps/Rotation.cfg",
              "set d1 \"map one; set nextmap vstr d2\"\nset d2 \"map two; set nextmap vstr d1\"\nvstr d1\n");
  Lan& lan = start(
      "SETA sv_hostname \"My ^1Den\" // name\r\nG_GameType 3\r\nset timelimit 15\r\nsv_pure 0\r\nwait\r\n"
      "set disable_item_quad 1\r\nexec maps\\Rotation.cfg\r\n");
  EXPECT_EQ(lan.warnings, "");
  EXPECT_EQ(lan.level().map().name(), "one");
  EXPECT_EQ(settings().game_type, 3);
  EXPECT_EQ(settings().time_limit, 15);
  EXPECT_EQ(settings().spawn_protection_ms, 500);
  EXPECT_EQ(given_setting(lan.level(), "disable_item_quad"), "1");
  EXPECT_THAT(lan.type("sv_hostname"), HasSubstr("is:\"My ^1Den^7\""));
  lan.type("vstr nextmap");
  EXPECT_EQ(lan.level().map().name(), "two");
}

TEST_F(Config, AnEmptyOneGetsAWarning) {
  home_.write("passwords.cfg", "");
  EXPECT_THAT(start("exec passwords; map one").warnings, HasSubstr("passwords.cfg is empty"));
}

TEST_F(Config, EachThingThatIsIgnoredGetsAWarningWithItsPlace) {
  const Lan& lan = start(
      "set sv_killserver 1\nbanUser ann\ntimescale 2\nseta fs_basegame x\nset g_zombies 1\nfraglimt 3\n"
      "exec absent.cfg\nsv_maxclients 100\ntimelimit ten\nmap one\ng_gametype 4\n");
  int line = 0;
  for (const char* words :
       {"command killserver", "banaddr", "as with 1", "only baseoa", "g_zombies is ignored", "did you mean fraglimit",
        "no such config", "counts as 64", "counts as 0", "", "upon restarting"}) {
    const auto mentioned = ContainsRegex(fmt::format("server.cfg:{}: warning: [^\n]*{}", ++line, words));
    EXPECT_EQ(testing::Matches(mentioned)(lan.warnings), *words != 0) << line << ' ' << lan.warnings;
  }
  EXPECT_EQ(settings().game_type, 0);
}

TEST_F(Config, TheCommandLineOverridesItButKeepsItsRotation) {
  Lan& lan = start("g_gametype 3; fraglimit 5; map missing; set nextmap \"map two\"",
                   {.map = "three", .settings = {{"g_gametype", "4"}, {"g_gravity", "400"}}});
  EXPECT_EQ(lan.level().map().name(), "three");
  EXPECT_EQ(settings().game_type, 4);
  EXPECT_EQ(settings().frag_limit, 5);
  EXPECT_EQ(settings_of(lan.level()).gravity, 400);
  EXPECT_THAT(lan.type("nextmap"), HasSubstr("map two"));
}

TEST_F(Config, TheCommandLineOverridesWhatCannotBePlayed) {
  Lan& lan = start("g_gametype 99\nsets Admin you\nmap one\ng_gametype 99\nsv_maxclients 100",
                   {.settings = {{"G_GameType", "3"}, {"sv_maxclients", "4"}, {"Admin", "me"}}});
  EXPECT_EQ(settings().game_type, 3);
  EXPECT_EQ(lan.warnings, "");
  EXPECT_THAT(lan.ask("getstatus").at(0), HasSubstr(R"(\Admin\me)"));
  lan.type("g_gametype 0; map_restart 0");
  EXPECT_EQ(settings().game_type, 0) << "once the server runs, the operator decides";

  start("g_gametype 99; g_gametype 4; map one");
  EXPECT_EQ(settings().game_type, 4);
  EXPECT_THROW(start("g_gametype 99; map one; g_gametype 4"), InputError) << "the first level would have had it";
}

TEST_F(Config, ItsWarningsAreShownEvenIfTheStartFails) {
  const auto warnings_of = [&](std::string_view config) {
    home_.write("server.cfg", config);
    std::string warnings;
    const server::ServerOptions options{.protocols = server::all_protocols(),
                                        .commands = server::parse_statements("exec server"),
                                        .home = home_.path()};
    EXPECT_THROW(server::Server(options, {.warn = [&](std::string_view text) { warnings += text; }}), InputError);
    return warnings;
  };
  EXPECT_THAT(warnings_of("fs_basegame in\ng_gametype 99\nset g_zombies 1\nspmap one"),
              AllOf(HasSubstr("cfg:1: warning: fs_basegame"), HasSubstr("cfg:3: warning: g_zombies"),
                    HasSubstr("cfg:4: warning: spmap")));
  EXPECT_THAT(warnings_of("fs_basegame in\nmap no_map_has_this_name"), HasSubstr("cfg:1: warning: fs_basegame"));
}

TEST_F(Config, WhatCannotBePlayedStopsTheStartAndNamesItsLine) {
  const auto refuses = [&](std::string_view config, const char* words) {
    EXPECT_THAT([&] { start(config); }, ThrowsMessage<InputError>(ContainsRegex(words)));
  };
  refuses("\ng_gametype 99", "server.cfg:2: .*99");
  refuses("map missing", "server.cfg:1: missing: no such map");
  refuses("map one\nmap et", "server.cfg:2: et: is another game's map");
  refuses("exec server.cfg", "server.cfg:1: .*loop");
  refuses({"\xff\xfes\0e\0t\0", 8}, "UTF-16");
}

TEST_F(Config, LoopsEndAndTheGameGoesOn) {
  Lan& lan = start("map one");
  EXPECT_THAT(lan.type(R"(set a "vstr a; vstr a"; vstr a)"), HasSubstr("loop"));
  for (int i = 0; i < 25; ++i) lan.type(fmt::format(R"(set v{0} "vstr v{1}; vstr v{1}")", i, i + 1));
  lan.type("set v25 wait");
  EXPECT_THAT(lan.type("vstr v0"), HasSubstr("more than 100000 commands"));
  EXPECT_EQ(lan.type("echo still here"), "still here\n");
}

TEST_F(Config, ARunningServerKeepsToItsOwnFolders) {
  const ScratchFolder elsewhere;
  const std::string outside = elsewhere.write("x.cfg", "echo leaked");
  Lan& lan = start("map one");
  lan.join("Ann");
  for (const std::string& command :
       {"exec " + outside, "exec ../" + elsewhere.path().filename().native() + "/x.cfg",
        "g_log " + elsewhere.file("x.log"), "fs_homepath " + elsewhere.file(""), "record Ann " + elsewhere.file("x"),
        "loadmod " + elsewhere.file("x.lua"), std::string("g_log server.cfg"), "g_motdfile " + outside,
        std::string("g_motdfile games.log"), std::string("exec games.log")}) {
    EXPECT_THAT(lan.type(command), testing::StartsWith("error: ")) << command;
  }
}

TEST_F(Config, TheLogIsAddedToAndMayBeRotated) {
  home_.write("games.log", "earlier\n");
  Lan& lan = start("map one");
  Lan::Guest& ann = lan.join("Ann");
  EXPECT_THAT(home_.read("games.log"), ContainsRegex("^earlier\n  0:00 -+\n  0:00 InitGame: .*ClientBegin: 0\n$"));
  std::filesystem::remove(home_.file("games.log"));
  lan.play(61s);
  lan.type(ann, "say hi");
  EXPECT_EQ(home_.read("games.log"), "  1:01 say: Ann: hi\n");
}

TEST_F(Config, TheLogIsNeverAddedToAnotherKindOfFile) {
  home_.write("mine.map", "{\n}\n");
  std::filesystem::create_symlink("mine.map", home_.file("link.log"));
  for (const char* name : {"mine.map", "server.cfg", "link.log"}) {
    EXPECT_THAT([&] { start(fmt::format("g_log {}; map one", name)); },
                ThrowsMessage<InputError>(HasSubstr("is not a games log")));
  }
  Lan& lan = start("map one");
  lan.type("g_log link.log");
  lan.join("Ann");
  EXPECT_THAT(lan.warnings, HasSubstr("is not a games log"));
  EXPECT_EQ(home_.read("mine.map"), "{\n}\n");

  home_.write("stats.txt", "  0:00 ShutdownGame:\n");
  start("g_log stats.txt; map one");
  EXPECT_THAT(home_.read("stats.txt"), ContainsRegex("^  0:00 ShutdownGame:\n.*InitGame"));
}

TEST_F(Config, ADemoWhoseNameIsTakenMeanwhileGetsAnother) {
  Lan& lan = start("map one");
  lan.join("Ann");
  lan.type("record ann final");
  lan.play(1s);
  home_.write("demos/final.dm_71", "another server's");
  lan.type("stoprecord");
  EXPECT_EQ(home_.read("demos/final.dm_71"), "another server's");
  EXPECT_TRUE(net::q3::read_demo(home_.read("demos/final-2.dm_71"), net::oa::longest_message));
  EXPECT_THAT(lan.notes, HasSubstr("Recorded " + home_.file("demos/final-2.dm_71")));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(home_.file("demos")), {}), 2);
}

TEST_F(Config, ARestartedServerKeepsEveryRecordingAndSaysWhereItRecords) {
  const auto serve = [&](const std::string& wish) {
    Lan& lan = start("map one", {.record = wish});
    lan.type("map two; quit");
    lan.play(100ms);
    return lan.warnings;
  };
  EXPECT_EQ(serve(home_.file("game.rec")), "");
  const std::string first = home_.read("game.rec");
  const std::string second = home_.read("game-0002-two.rec");
  EXPECT_THAT(serve(home_.file("game.rec")), HasSubstr("recording to " + home_.file("game-0003-one.rec")));
  EXPECT_EQ(home_.read("game.rec"), first);
  EXPECT_EQ(home_.read("game-0002-two.rec"), second);

  serve(home_.file("all/"));
  serve(home_.file("all/"));
  for (const char* file : {"game-0003-one.rec", "game-0004-two.rec", "all/0001-one.rec", "all/0002-two.rec",
                           "all/0003-one.rec", "all/0004-two.rec"}) {
    EXPECT_NO_THROW(replay::Recording::open(home_.file(file))) << file;
  }
}

TEST_F(Config, ADemoOfAPlayerAppearsWholeAndFollowsAChangeOfMap) {
  Lan& lan = start("map one");
  lan.join("Ann");
  EXPECT_THAT(lan.type("record ann"), HasSubstr("demos/one-0-1.dm_71"));
  lan.play(1s);
  lan.type("map two");
  lan.play(1s);
  EXPECT_FALSE(std::filesystem::exists(home_.file("demos/one-0-1.dm_71")));
  lan.type("kick 0");
  const std::string demo = home_.read("demos/one-0-1.dm_71");
  EXPECT_GT(net::q3::read_demo(demo, net::oa::longest_message).value().size(), 35);
  lan.join("Bob");
  EXPECT_THAT(lan.type("record bob one-0-1"), HasSubstr("exists already"));
}

TEST_F(Config, EachLevelIsRecordedAndReplaysToItsHash) {
  Lan& lan = start("map one", {.record = home_.file("game.rec")});
  Lan::Guest& ann = lan.join("Ann");
  ann.keys = {.buttons = button::attack, .forward = 127};
  lan.play(1s);
  lan.type("map_restart 0; g_speed 200; spawn item_quad origin \"0 0 64\"");
  lan.type(ann, "say hi");
  lan.type("quit");
  ASSERT_TRUE(lan.play_until([&] { return lan.server->stopped(); }));

  for (const char* file : {"game.rec", "game-0002-one.rec"}) {
    replay::Playback playback(replay::Recording::open(home_.file(file)));
    playback.verify();
    while (playback.step()) {
    }
    EXPECT_FALSE(playback.difference()) << playback.difference()->what;
    EXPECT_EQ(playback.level().hash() == lan.level().hash(), file != std::string_view("game.rec"));
  }
}

TEST_F(Config, AModHasSettingsAndCommandsAndIsReloadedOnlyIfItLoads) {
  const auto write_mod = [&](std::string_view greeting) {
    return home_.write("greeter.lua", fmt::format(R"(
      mod.setting("greetings", {{ default = 1, help = "How many." }})
      mod.set("fraglimit", 7)
      mod.console("greet", function() print("{} " .. math.floor(level.setting("greetings"))) end))",
                                                  greeting));
  };
  Lan& lan = start("set greetings 3; map one; greet", {.mod_files = {write_mod("hello")}});
  EXPECT_EQ(settings().frag_limit, 7) << "a mod's choice beats the server's default";
  write_mod("howdy");
  EXPECT_THAT(lan.type("loadmod"), HasSubstr("Loaded"));
  home_.write("greeter.lua", "this is not Lua");
  EXPECT_THAT(lan.type("loadmod greeter.lua"), HasSubstr("greeter.lua:1"));
  EXPECT_EQ(lan.type("map two; greetings 4; greet"), "");
  lan.play(100ms);
  EXPECT_THAT(lan.notes, ContainsRegex("hello 3\n.*howdy 4\n"));
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(Config, AModsFailingCommandIsNoUnknownOne) {
  const std::string mod = home_.write("oops.lua", R"(mod.console("oops", function() error("unknown command") end))");
  Lan& lan = start("map one", {.mod_files = {mod}});
  EXPECT_EQ(lan.type("oops"), "");
  lan.play(100ms);
  EXPECT_THAT(lan.warnings, HasSubstr("oops.lua:1"));
  EXPECT_THAT(lan.type("whoops"), HasSubstr("'whoops' is ignored"));
}

TEST_F(Config, AModCanRefuseAClient) {
  const std::string mod = home_.write("door.lua", R"(mod.on("connect", function() return "closed today" end))");
  Lan& lan = start("map one", {.mod_files = {mod}});
  EXPECT_THAT(lan.join("Ann").client.error(), HasSubstr("closed today"));
  EXPECT_FALSE(lan.level().player(0));
}

TEST(Commands, StatusSayAndKickReachThePlayers) {
  Lan lan;
  const Lan::Guest& ann = lan.join("^1Ann");
  const Lan::Guest& zero = lan.join("0");
  lan.play(1s);
  EXPECT_THAT(lan.type("status"), ContainsRegex("\n 0     0 +[0-9]+ \\^1Ann {13}\\^7192.0.2.1 {31}25000\n[^\n]+\n\n$"));
  lan.type("say hello; tell ann psst; fraglimit 3; forceteam 1 spectator");
  lan.play(200ms);
  EXPECT_THAT(ann.heard, testing::IsSupersetOf({"chat \"console: hello\"", "chat \"console_tell: psst\"",
                                                "print \"Server: fraglimit changed to 3\n\""}));
  EXPECT_THAT(zero.heard, Not(Contains(HasSubstr("psst"))));
  EXPECT_EQ(lan.state(zero).standing.team, Team::spectator);

  EXPECT_THAT(lan.type("kick nobody"), HasSubstr("not on the server"));
  EXPECT_EQ(lan.type("kick"), "error: usage: kick PLAYER|all|allbots\n");
  lan.type("kick 0");
  lan.play(200ms);
  EXPECT_EQ(ann.client.error(), "was kicked") << "a number is never taken for a name";
  EXPECT_THAT(zero.heard, Contains("print \"^1Ann^7 was kicked\n\""));
}

TEST(Commands, TheStockServersOtherNamesWork) {
  Lan lan;
  const Lan::Guest& ann = lan.join("Ann", {{"ip", "forged"}});
  const Lan::Guest& bob = lan.join("Bob");
  const Lan::Guest& cy = lan.join("Cy");
  EXPECT_THAT(lan.type("dumpuser 0"),
              testing::StartsWith("userinfo\n--------\nip                   192.0.2.1\nname                 Ann\n"));
  EXPECT_THAT(lan.type("serverinfo"), testing::StartsWith("Server info settings:\nmapname              one\n"));
  EXPECT_THAT(lan.type("systeminfo"), ContainsRegex("^System info settings:\n.*\nsv_fps               20\n"));
  lan.type("sayto Bob hi there; kicknum 0");
  lan.play(200ms);
  EXPECT_EQ(ann.client.error(), "was kicked");
  EXPECT_THAT(bob.heard, Contains("chat \"console_sayto: hi there\""));
  EXPECT_THAT(cy.heard, Not(Contains(HasSubstr("hi there"))));
  lan.type("kickall");
  lan.play(200ms);
  EXPECT_EQ(bob.client.error(), "was kicked");
  EXPECT_EQ(cy.client.error(), "was kicked");
}

TEST(Commands, TheServersOwnFactsCanBeReadButNotSet) {
  int starts = 0;
  Lan lan("set fs_game baseoa", {.timestamp = [&] { return fmt::format("2020-02-03 04:05:0{}", ++starts); }});
  EXPECT_EQ(lan.warnings, "");
  EXPECT_THAT(lan.notes, ContainsRegex("InitGame: [^\n]*.g_timestamp.2020-02-03 04:05:01"));
  EXPECT_EQ(lan.type("mapname; gamename; version; fs_game"),
            "\"mapname\" is:\"one^7\"\n\"gamename\" is:\"baseoa^7\"\n\"version\" is:\"gentity^7\"\n"
            "\"fs_game\" is:\"^7\", the default\n");
  EXPECT_EQ(lan.type("set mapname two"), "warning: mapname is read only.\n");
  EXPECT_THAT(lan.type("fs_game osp"), HasSubstr("plays only baseoa"));
  EXPECT_EQ(lan.type("map two; mapname"), "\"mapname\" is:\"two^7\"\n");
  EXPECT_THAT(lan.ask("getstatus").at(0), HasSubstr(R"(\g_timestamp\2020-02-03 04:05:02)"));
}

TEST(Commands, ResetGivesTheDefaultOrSaysThatThereIsNone) {
  Lan lan("fraglimit 3");
  EXPECT_EQ(lan.type("reset fraglimit"), "");
  EXPECT_EQ(arena::arena_settings(lan.level()).frag_limit, 20);
  EXPECT_THAT(lan.type("reset fraglimt"), HasSubstr("'fraglimt' is not set"));
}

TEST(Commands, EntitiesAreSpawnedListedAndCountedWhenLeftOut) {
  Lan lan;
  lan.join("Ann");
  EXPECT_THAT(lan.type("spawn item_qaud"), HasSubstr("did you mean item_quad"));
  EXPECT_THAT(lan.type("spawn item_quad origin 0 0 64 x"), HasSubstr("quotes"));
  EXPECT_EQ(lan.type("spawn info_notnull origin \"1 2 3\" targetname mark"), "");
  EXPECT_THAT(lan.type("entitylist mark"), ContainsRegex("^[ 0-9]+:ET_GENERAL +info_notnull \\(1 2 3\\) mark\n1 of"));

  for (int i = 0; i < 600; ++i) lan.type(fmt::format("spawn item_health origin \"{} -500 24\"", i));
  lan.play(2s);
  EXPECT_THAT(lan.type("snapshots"), ContainsRegex("\n 0( +[0-9]+){3} +34[45] "));
  EXPECT_THAT(to_prometheus(lan.server->metrics()), ContainsRegex("\ngentity_entities_left_out_total [1-9]"));
}

TEST(Metrics, AMapsNameStaysOneLabel) {
  EXPECT_THAT(server::to_prometheus({.map = "a\"}\n\\\xff"}), HasSubstr("gentity_map_info{map=\"a_}___\"} 1\n"));
}

}  // namespace
}  // namespace gentity::test
