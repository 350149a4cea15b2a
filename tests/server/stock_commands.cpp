// The rest of the stock server's console, and what becomes of the settings that mean nothing here.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "games/arena/settings.hpp"
#include "lan.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class StockConsole : public testing::Test {
 protected:
  Lan& start(std::string_view commands, server::ServerOptions options = {}) {
    options.home = home_.path();
    options.resolve = [](const std::string& host, std::uint16_t port) {
      return host == "me.invalid" ? std::vector{Lan::address(8, port)} : std::vector<net::q3::Address>();
    };
    return lan_.emplace(commands, std::move(options));
  }

  ScratchFolder home_;
  std::optional<Lan> lan_;
};

TEST_F(StockConsole, OnlyAnExplicitAddressOpensTheServer) {
  const auto address = [&](std::string_view commands, server::ServerOptions options = {}) {
    return to_string(start(commands, std::move(options)).server->address());
  };
  EXPECT_EQ(address("dedicated 1; net_enabled 3; set net_ip \"\""), "127.0.0.1:27960");
  EXPECT_EQ(address("set net_ip 0.0.0.0; net_port 5"), "0.0.0.0:5");
  EXPECT_EQ(address("net_ip 0.0.0.0; net_ip6 ::"), "[::]:27960");
  EXPECT_EQ(address("net_ip 0.0.0.0; net_ip6 ::; net_enabled 1"), "0.0.0.0:27960");
  EXPECT_EQ(address("net_ip6 2001:db8::1; net_port6 6"), "[2001:db8::1]:6");
  EXPECT_EQ(address("net_ip me.invalid"), "192.0.2.8:27960");
  EXPECT_EQ(address("net_ip 0.0.0.0", {.bind = "::1"}), "[::1]:27960");
  EXPECT_EQ(address("net_ip 127.0.0.1; net_ip6 ::"), "127.0.0.1:27960");
  EXPECT_THAT(lan_->warnings, HasSubstr("net_ip6 is ignored"));
  EXPECT_THAT(lan_->type("net_ip 0.0.0.0"), HasSubstr("only when the server starts"));
  EXPECT_THROW(address("net_ip other.invalid"), InputError);
}

TEST_F(StockConsole, AConfigCannotMoveOpenOrListAServerAgainstTheCommandLine) {
  home_.write("server.cfg", "set net_ip 0.0.0.0\nset net_port 5\nset dedicated 2\nset sv_master1 127.0.0.1\n");
  Lan& lan = start("set net_ip 0.0.0.0; set net_ip 127.0.0.1; set net_port 6; set dedicated 1; exec server");
  lan.play(6s);
  EXPECT_EQ(to_string(lan.server->address()), "127.0.0.1:6");
  EXPECT_THAT(lan.contacted, testing::IsEmpty());
  EXPECT_THAT(lan.notes, HasSubstr("server.cfg:2: net_port stays '6'"));

  start("exec server").play(6s);
  EXPECT_EQ(to_string(lan_->server->address()), "0.0.0.0:5");
  EXPECT_EQ(lan_->contacted.size(), 1);
}

TEST_F(StockConsole, AModCannotListTheServer) {
  for (const auto& [map, setting, off] : {std::tuple("one", "dedicated", 1), std::tuple("et", "sv_advert", 0)}) {
    const std::string mod =
        fmt::format(R"(mod.console("list", function() server.command("set {} {}") end))", setting, off + 1);
    Lan& lan = start(fmt::format("sv_master1 127.0.0.1; {} {}", setting, off),
                     {.map = map, .mod_files = {home_.write("m.lua", mod)}});
    lan.type("list");
    lan.play(200ms);
    EXPECT_THAT(lan.warnings, HasSubstr("for the operator alone")) << setting;
    EXPECT_THAT(lan.contacted, testing::IsEmpty());
  }
}

TEST_F(StockConsole, Ipv4IsNotHeardWhereItIsTurnedOff) {
  EXPECT_EQ(start("net_ip6 ::").ask("getinfo").size(), 1);
  EXPECT_EQ(start("net_ip6 ::; net_enabled 2").ask("getinfo").size(), 0);
  EXPECT_EQ(lan_->ask("getinfo", net::q3::Address::parse("2001:db8::1", 5)).size(), 1);
}

TEST_F(StockConsole, SinglePlayerIsPlayedAsFreeForAll) {
  Lan& lan = start("g_gametype 2; map one");
  EXPECT_EQ(lan.warnings, "warning: g_gametype 2 is not for servers, so it counts as 0\n");
  lan.type("g_gametype 3; map two; g_gametype 2; map one");
  EXPECT_THAT(lan.ask("getinfo").at(0), HasSubstr(R"(\gametype\0\)"));
}

TEST_F(StockConsole, KillserverClosesTheServerUntilTheNextMap) {
  Lan& lan = start("killserver; rconPassword pw; bot_minplayers 2; map one");
  const Lan::Guest& ann = lan.join("Ann");
  ASSERT_EQ(ann.client.error(), "") << "before the start there is nothing to close";
  lan.type("killserver");
  lan.play(5s);
  EXPECT_EQ(ann.client.error(), "Server was shut down");
  const std::uint64_t frames = lan.server->metrics().frames;
  lan.add({{"name", "Bob"}});
  lan.play(11s);
  EXPECT_EQ(lan.server->metrics().frames, frames);
  EXPECT_EQ(lan.server->metrics().clients, 0);
  EXPECT_THAT(lan.ask("getinfo"), testing::IsEmpty());

  lan.ask("rcon pw map two");
  EXPECT_TRUE(lan.player(lan.join("Cy")));
  EXPECT_EQ(lan.server->metrics().skipped_frames, 0);
}

TEST_F(StockConsole, AUrlThatACommentCutsGetsAWarning) {
  EXPECT_THAT(start("set sv_dlURL http://maps.invalid/oa").warnings, HasSubstr("a URL needs quotes"));
  EXPECT_THAT(start("set sv_dlURL \"http://maps.invalid/oa\" // see http://wiki.invalid").warnings,
              Not(HasSubstr("URL")));
}

TEST_F(StockConsole, TheLogsFolderIsMade) {
  EXPECT_EQ(start("g_log logs/ctf/games.log").warnings, "");
  EXPECT_THAT(home_.read("logs/ctf/games.log"), HasSubstr("InitGame"));
}

TEST_F(StockConsole, WriteconfigKeepsTheStockGamesConfigsAndWritesNoOtherProgramsPassword) {
  const std::string edited = "// generated by quake, do not modify\nseta rconPassword \"mine\"\n";
  home_.write("server.cfg", edited);
  Lan& lan = start("set rcon_password secret; set net_socksPassword secret; set note plain");
  EXPECT_THAT(lan.type("writeconfig server; writeconfig now"), HasSubstr("was not written by writeconfig"));
  EXPECT_EQ(home_.read("server.cfg"), edited);
  EXPECT_THAT(home_.read("now.cfg"), AllOf(HasSubstr("plain"), Not(HasSubstr("secret"))));
}

TEST_F(StockConsole, WhatTheStockServerSetsItselfGetsNoWarning) {
  home_.write("dump.cfg", "seta sv_running 1\nseta sv_serverid 1172\nseta sv_referencedPaks 5\nseta gamedate x\n");
  EXPECT_EQ(start("exec dump").warnings, "");
}

TEST_F(StockConsole, TheStockServersSavedSettingsComeFirstButOpenNothing) {
  home_.write("q3config_server.cfg",
              "// generated by quake\r\nseta sv_hostname \"Saved\"\r\nseta timelimit \"7\"\r\nseta fraglimit \"20\"\r\n"
              "seta net_ip \"0.0.0.0\"\r\nseta sv_master3 \"127.0.0.1\"\r\nseta g_adminLog \"admin.log\"\r\nquit\r\n");
  Lan& lan = start("set timelimit 9", {.mod_files = {home_.write("m.lua", R"(mod.set("fraglimit", 3))")}});
  lan.play(100ms);
  EXPECT_THAT(lan.type("sv_hostname"), HasSubstr("Saved"));
  EXPECT_EQ(arena::arena_settings(lan.level()).time_limit, 9);
  EXPECT_EQ(arena::arena_settings(lan.level()).frag_limit, 3);
  EXPECT_TRUE(lan.server->address().is_loopback());
  EXPECT_THAT(lan.contacted, testing::IsEmpty());
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(StockConsole, WhatMeansNothingHereTakesOneLineAndNoWarning) {
  home_.write("server.cfg",
              "unbindall\nbind w +forward\nseta r_mode 3\nseta cl_maxpackets 125\ncom_hunkMegs 128\nset vm_game 2\n"
              "fixedtime 0\nset s_1 \"map one\"\nvstr s_1\nset timescale 2\nset sv_hostnam x\n");
  const Lan& lan = start("exec server");
  EXPECT_THAT(lan.notes, HasSubstr("nothing here: bind, cl_maxpackets, com_hunkMegs, fixedtime, r_mode, "
                                   "unbindall, vm_game\n"));
  EXPECT_EQ(std::ranges::count(lan.warnings, '\n'), 2) << lan.warnings;
  EXPECT_THAT(lan.warnings, AllOf(HasSubstr("cfg:10: warning: timescale is ignored: gentity always plays as with 1"),
                                  HasSubstr("did you mean sv_hostname")));
}

TEST_F(StockConsole, AConfigForAnotherModIsFoundAndToldSoOnce) {
  home_.write("excessiveplus/server.cfg",
              "set fs_game excessiveplus\nset xp_a 1\nset xp_b 2\nload x\nfraglimit 4\nmap one");
  Lan& lan = start("set fs_game excessiveplus; exec server");
  EXPECT_EQ(arena::arena_settings(lan.level()).frag_limit, 4);
  EXPECT_THAT(lan.warnings,
              ContainsRegex("^warning: fs_game is ignored[^\n]*excessiveplus[^\n]*\n[^\n]*: load, xp_a, xp_b\n$"));
}

TEST_F(StockConsole, AnAnswerComesBeforeTheLogOfALaterMap) {
  Lan& lan = start("");
  lan.notes.clear();
  lan.server->type("g_gametype 3; map two", lan.now);
  EXPECT_THAT(lan.notes, ContainsRegex("^g_gametype will be changed upon restarting.\n.*InitGame"));
  lan.type("set nextmap \"g_gametype 4; map one\"; map_next");
  lan.notes.clear();
  lan.play(100ms);
  EXPECT_THAT(lan.notes, ContainsRegex("^g_gametype will be changed upon restarting.\n.*InitGame"));
}

TEST_F(StockConsole, TheFrameRateMayFollowTheFirstMap) {
  Lan& lan = start("map one; sv_fps 40");
  EXPECT_EQ(lan.warnings, "");
  EXPECT_THAT(lan.type("systeminfo"), ContainsRegex("sv_fps +40\n"));
}

TEST_F(StockConsole, ARestartIsCountedDownFromFiveAndOthersWaitForIt) {
  Lan& lan = start("");
  EXPECT_EQ(lan.type("map_restart"), "");
  EXPECT_THAT(lan.type("map_restart 1"), HasSubstr("already"));
  lan.play(4900ms);
  EXPECT_EQ(lan.server->metrics().levels, 1);
  lan.play(200ms);
  EXPECT_EQ(lan.server->metrics().levels, 2);
}

TEST_F(StockConsole, VariablesAreToggledUnsetListedAndWritten) {
  Lan& lan = start("set rconPassword secret; sets Admin me; sv_keywords fun; set mine 1");
  EXPECT_THAT(lan.ask("getstatus").at(0), AllOf(HasSubstr(R"(\sv_keywords\fun)"), Not(HasSubstr("g_redTeam"))));
  lan.type("toggle g_friendlyFire; toggle fraglimit 20 30; toggle timelimit 5 6; unset mine");
  EXPECT_EQ(lan.type("cvar_modified *limit; print mine"), "fraglimit \"30\"\ntimelimit \"5\"\nmine is not set\n");
  EXPECT_TRUE(arena::arena_settings(lan.level()).friendly_fire);
  EXPECT_THAT(lan.type("unset fraglimit"), HasSubstr("is a setting"));
  EXPECT_THAT(lan.type("cmdlist ban"), AllOf(HasSubstr("banaddr"), Not(HasSubstr("status"))));

  home_.write("server.cfg", "mine");
  EXPECT_THAT(lan.type("writeconfig server"), HasSubstr("was not written by writeconfig"));
  EXPECT_EQ(home_.read("server.cfg"), "mine");
  EXPECT_THAT(lan.type("writeconfig now; writeconfig now"), Not(HasSubstr("error")));
  EXPECT_THAT(home_.read("now.cfg"),
              AllOf(HasSubstr("sets Admin \"me\"\n"), HasSubstr("seta fraglimit \"30\"\n"), Not(HasSubstr("secret"))));
}

TEST_F(StockConsole, TheStockGamesOwnCommandsWorkOrSayWhyNot) {
  Lan& lan = start("g_gametype 3; g_teamAutoJoin 1");
  const Lan::Guest& blue = lan.join("Ann");
  const Lan::Guest& red = lan.join("Bob");
  lan.type("chat hello; say_team red psst");
  lan.play(200ms);
  EXPECT_THAT(red.heard, testing::IsSupersetOf({"chat \"hello\"", "tchat \"[R] console: ^5psst\""}));
  EXPECT_THAT(blue.heard, Not(testing::Contains(HasSubstr("psst"))));
  EXPECT_THAT(lan.type("!warn 0 camping"), HasSubstr("admin mod"));
  EXPECT_EQ(lan.type("eject 0"), "Ann^7 was kicked\n");
}

TEST_F(StockConsole, TheGamesFilesAreListed) {
  home_.write("maps/zz_one.bsp", "");
  home_.write("maps/zz_one.aas", "");
  Lan& lan = start("");
  EXPECT_THAT(lan.type("dir maps bsp"), AllOf(HasSubstr("\nzz_one.bsp\n"), Not(HasSubstr(".aas"))));
  EXPECT_THAT(lan.type("fdir zz_*.BSP"), testing::EndsWith("\nmaps/zz_one.bsp\n1 files listed\n"));
  EXPECT_THAT(lan.type("which maps/zz_one.aas; which absent"), ContainsRegex("found outside.*not found"));
  EXPECT_THAT(lan.type("dir .."), testing::StartsWith("error: "));
}

TEST_F(StockConsole, LogfileCopiesTheOutput) {
  start("").play(100ms);
  EXPECT_FALSE(std::filesystem::exists(home_.file("qconsole.log")));
  start("set logfile 2").join("Ann");
  EXPECT_THAT(home_.read("qconsole.log"), ContainsRegex("InitGame.*Ann. connected from"));
}

}  // namespace
}  // namespace gentity::test
