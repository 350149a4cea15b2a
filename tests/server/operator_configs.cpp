// Whole configs as operators write them, on OpenArena's own maps. Each must do what it says, and get no warning.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "engine/content/search_path.hpp"
#include "engine/level/client.hpp"
#include "games/arena/gear.hpp"
#include "gentity/game_type.hpp"
#include "platform/file.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class OperatorConfig : public testing::Test {
 protected:
  void SetUp() override { NEEDS_OPENARENA(); }
  void TearDown() override {
    if (folder_.lan) {
      EXPECT_EQ(folder_.lan->warnings, "");
    }
  }

  static std::string text_of(const std::string& name) {
    return read_file(source_file(fmt::format("tests/server/configs/{}.cfg", name)));
  }
  Lan& run(const std::string& text) {
    folder_.files.write("baseoa/server.cfg", text);
    return folder_.start("exec server.cfg");
  }
  Lan& start(const std::string& name) { return run(text_of(name)); }

  /// With game code of the operator's own, so that a test's client can pass the pure check.
  void write_game_code() { folder_.write_pak(code_, {{"vm/cgame.qvm", "a"}, {"vm/ui.qvm", "b"}}); }
  bool enter_pure(BareClient& client) {
    client.say(folder_.pure_answer(client.server_id(), client.gamestate.checksum_feed, {code_}));
    return client.enter();
  }

  std::string status() { return folder_.lan->ask("getstatus").at(0); }
  std::string map() { return folder_.lan->level().map().name(); }
  int type() { return game_type(folder_.lan->level()).number; }
  void end_map() {
    folder_.lan->type("endgamenow");
    folder_.lan->play(100ms);
  }
  std::string refusal_at_ping(Time ping) {
    Lan::Guest& guest = folder_.lan->add();
    guest.delay = ping;
    folder_.lan->play(3 * ping);
    guest.is_silent = true;
    return guest.client.error();
  }
  static std::uint64_t weapons(std::initializer_list<int> numbers) {
    std::uint64_t bits = 0;
    for (const int number : numbers) bits |= std::uint64_t{1} << number;
    return bits;
  }

  GameFolder folder_{GameKind::arena};
  std::string code_ = "baseoa/zz_patch.pk3";
};

TEST_F(OperatorConfig, APublicServerIsListedPureAndPicksItsMaps) {
  write_game_code();
  Lan& lan = start("public_ffa");
  const net::q3::Address master = net::q3::Address::parse("127.0.0.1", 27950);
  EXPECT_THAT(lan.contacted, testing::ElementsAre(master));
  EXPECT_THAT(lan.ask("getinfo abc", master).at(0),
              AllOf(HasSubstr(R"(\challenge\abc\protocol\71\gamename\Quake3Arena)"), HasSubstr(R"(\sv_maxclients\10\)"),
                    HasSubstr(R"(\pure\1)")));
  EXPECT_THAT(refusal_at_ping(300ms), HasSubstr("low pings"));
  BareClient client(lan);
  client.await_gamestate();
  ASSERT_TRUE(enter_pure(client));
  EXPECT_EQ(client.gamestate.client, 2);
  client.type("callvote nextmap");
  lan.play(3500ms);
  EXPECT_NE(map(), "oa_dm1");
  SearchPath installed;
  installed.add_installed_openarena();
  EXPECT_THAT(installed.read("maps_dm.cfg.org", GameKind::arena).value().bytes, HasSubstr(map()));
}

TEST_F(OperatorConfig, AServerWithItsOwnMapsHandsThemOut) {
  write_game_code();
  folder_.write_map("town");
  Lan& lan = start("custom_maps");
  BareClient client(lan);
  client.await_gamestate();
  EXPECT_EQ(client.info(0, "sv_dlURL"), "http://files.invalid/oa");
  EXPECT_EQ(client.download("baseoa/town.pk3"), folder_.files.read("baseoa/town.pk3"));
  EXPECT_THAT(status(), AllOf(HasSubstr(R"(\Administrator\Ann)"), HasSubstr(R"(\voteflags\6\)")));
  end_map();
  EXPECT_EQ(map(), "oa_dm4");
}

TEST_F(OperatorConfig, ADuelWarmsUpAndQueuesTheThird) {
  Lan& lan = start("duel");
  Lan::Guest& ann = lan.join("Ann");
  lan.join("Bob");
  const Lan::Guest& cy = lan.join("Cy");
  EXPECT_EQ(lan.level().get<Client>(lan.player(cy)).team, Team::spectator);
  lan.play(5s);
  EXPECT_THAT(lan.notes, ContainsRegex("Warmup:.*ShutdownGame.*InitGame"));
  lan.type(ann, "callvote timelimit 30");
  EXPECT_THAT(ann.heard, Contains(HasSubstr("from 5 to 20")));
  EXPECT_THAT(lan.type("systeminfo"), ContainsRegex("sv_fps +40\n.*pmove_fixed +1\npmove_msec +8\n"));
}

TEST_F(OperatorConfig, AClanWarIsPrivateBalancedAndLogged) {
  Lan& lan = start("clan_ctf");
  EXPECT_THAT(lan.join("Eve").client.error(), HasSubstr("password"));
  Lan::Guest& ann = lan.join("Ann", {{"password", "war"}});
  const Lan::Guest& bob = lan.join("Bob", {{"password", "war"}});
  EXPECT_EQ(std::pair(lan.state(ann).standing.team, lan.state(bob).standing.team), std::pair(Team::blue, Team::red));
  lan.type(ann, "callvote map_restart");
  EXPECT_THAT(ann.heard, Contains(HasSubstr("not allowed")));
  EXPECT_THAT(lan.ask("rcon referee status").at(0), HasSubstr("Bob"));
  EXPECT_THAT(folder_.files.read("baseoa/ctf.log"), AllOf(HasSubstr(R"(\g_redTeam\Us)"), HasSubstr("ClientBegin: 1")));
  EXPECT_THAT(folder_.files.read("baseoa/qconsole.log"), HasSubstr("(Bob) connected"));
}

TEST_F(OperatorConfig, InstagibHasOnlyRailsUntilACustomVoteSaysOtherwise) {
  folder_.files.write("baseoa/votemaps.cfg", "oa_dm4\noa_dm1\n");
  folder_.files.write("baseoa/votecustom.cfg",
                      "{\nvotecommand \"rockets\"\ncommand \"g_instantgib 0; g_rockets 1; map_restart 0\"\n}\n");
  Lan& lan = start("instagib");
  Lan::Guest& ann = lan.join("Ann");
  EXPECT_EQ(lan.state(ann).weapons, weapons({arena::weapon::gauntlet, arena::weapon::railgun}));
  lan.type(ann, "getmappage 0");
  EXPECT_THAT(ann.heard, testing::IsSupersetOf({"customvotes rockets", "mappage 0 oa_dm4 oa_dm1"}));
  lan.type(ann, "callvote custom rockets");
  lan.play(4500ms);
  EXPECT_EQ(lan.state(ann).weapons, weapons({arena::weapon::rocket}));
}

TEST_F(OperatorConfig, EliminationHasItsLoadOutAndItsOwnPool) {
  folder_.files.write("baseoa/our_ca.cfg", "oa_dm1 oa_dm4");
  Lan& lan = start("elimination");
  const Lan::Guest& ann = lan.join("Ann");
  lan.join("Bob");
  ASSERT_TRUE(lan.play_until([&] { return lan.notes.find("ELIMINATION: 1 -1 0") != std::string::npos; }));
  EXPECT_EQ(std::pair(lan.level().health(lan.player(ann)), lan.state(ann).ammo.at(arena::weapon::rocket)),
            std::pair(100, 25));
  end_map();
  EXPECT_EQ(std::pair(map(), type()), std::pair(std::string("oa_dm4"), 8));
}

TEST_F(OperatorConfig, BotsKeepAServerFromBeingEmpty) {
  Lan& lan = start("bots");
  lan.play_until([&] { return lan.server->metrics().clients == 2; });
  EXPECT_THAT(lan.type("status"), ContainsRegex("Sarge +\\^7bot.*\\^7bot"));
  EXPECT_THAT(lan.ask("getinfo").at(0), HasSubstr(R"(\clients\2\g_humanplayers\0)"));
  const Entity ann = lan.player(lan.join("Ann"));
  lan.type("kickbots");
  lan.level().apply(input::Damage{.entity = ann, .amount = 75});
  lan.play(1s);
  lan.level().apply(input::Damage{.entity = ann, .amount = 30});
  const int health = lan.level().health(ann);
  lan.play(2s);
  EXPECT_EQ(lan.level().health(ann), health + 4);
}

TEST_F(OperatorConfig, AClientsConfigTakesOneLine) {
  Lan& lan = start("copied_from_client");
  EXPECT_THAT(lan.notes, ContainsRegex("nothing here: bind, cg_fov, [^\n]*, vm_game\n"));
  EXPECT_THAT(status(), AllOf(HasSubstr("LAN party"), HasSubstr(R"(\g_gametype\3\)"), HasSubstr(R"(\fraglimit\40\)")));
  EXPECT_THAT(lan.join("Ann").client.error(), HasSubstr("banned"));
  EXPECT_TRUE(lan.server->address().is_loopback());
}

TEST_F(OperatorConfig, ARotationChangesTheGameType) {
  start("mixed_types");
  for (const auto& [number, limit] : {std::pair(5, 5), {6, 3}, {7, 20}, {11, 5}, {12, 200}}) {
    if (number != 5) end_map();
    EXPECT_EQ(type(), number);
    EXPECT_THAT(status(), HasSubstr(fmt::format(R"(\capturelimit\{}\)", limit)));
  }
  EXPECT_EQ(map(), "aggressor");
}

TEST_F(OperatorConfig, OneFromNotepadStaysUnlistedAndRotatesByD1) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : text_of("rockets_lms")) text += c == '\n' ? "\r\n" : std::string(1, c);
  Lan& lan = run(text);
  lan.play(1s);
  EXPECT_THAT(lan.contacted, testing::IsEmpty());
  EXPECT_EQ(lan.state(lan.join("Ann")).weapons, weapons({arena::weapon::rocket}));
  end_map();
  EXPECT_EQ(std::pair(map(), type()), std::pair(std::string("oa_dm4"), 10));
}

TEST(DebiansUnit, RunsWithOnlyItsProgramChangedAndAnAddressAdded) {
  NEEDS_OPENARENA();
  const std::filesystem::path unit = "/lib/systemd/system/openarena-server.service";
  GENTITY_NEEDS(std::filesystem::exists(unit), "Debian's openarena-server");
  GENTITY_NEEDS(leave_the_network(), "a network namespace");
  const std::string text = read_file(unit);
  const std::size_t arguments = text.find(' ', text.find("ExecStart="));
  const ScratchFolder user;
  Process server({"sh", "-c", "exec \"$0\" serve" + text.substr(arguments, text.find('\n', arguments) - arguments),
                  gentity_program().native()},
                 user.file("output"), {"HOME=" + user.path().native(), "DAEMON_OPTS=+set net_ip 0.0.0.0"});
  EXPECT_EQ(server.wait_for("Serving "), "oa_dm1 on 0.0.0.0:27960");
  EXPECT_EQ(server.end(SIGTERM), 0);
  EXPECT_THAT(server.output(), Not(HasSubstr("warning")));
  EXPECT_THAT(user.read("server.oa/baseoa/games.log"), ContainsRegex("InitGame.*ShutdownGame"));
}

}  // namespace
}  // namespace gentity::test
